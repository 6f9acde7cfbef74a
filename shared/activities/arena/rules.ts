import * as z from 'zod';
import { arenaModel } from '../../games/arena/model.ts';
import {
  BEAT_MS,
  FRESH_ENERGY,
  MOST_ROBOTS,
  OUT_BEATS,
  PACE,
  robotOf,
  type Arena,
  type ArenaCommand,
  type ArenaDelta,
  type Rival,
} from '../../games/arena/state.ts';
import { steer } from '../../games/arena/steering.ts';
import { checkGame, type Board, type GameCommand } from '../../games/models.ts';
import { seededRandom, type Random } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import type { Activity, Played, Situation } from '../activity.ts';
import { markFor, type Earned } from '../scores.ts';
import { startSchema } from '../start-schema.ts';
import type { Prepared } from '../state.ts';
import { computerMove } from './computer.ts';
import { Field } from './field.ts';
import { dropJewels, EMPTY_ARENA, regroup } from './layout.ts';
import {
  ARENA_SECONDS,
  arenaRoundModel,
  contenders,
  type ArenaRound,
  type ArenaTypes,
  type StartArena,
} from './model.ts';

/** The computer waits while people find their robots. */
const COMPUTER_FROM_BEAT = 8;
/** A robot that is walled in at two looks in a row is moved. */
const LOOK_EVERY_BEATS = 4;
/** What somebody collects in a second who steers well at half the pace. That earns the full mark. */
const PAR_PER_SECOND = 10;

/** The changes of one decision, and the arena after them. */
class Changes {
  readonly moves: ArenaDelta[] = [];
  #random: Random | undefined;

  constructor(
    public arena: Arena,
    private readonly seed: number,
  ) {}

  /** Most commands need no chance. */
  readonly random: Random = (min, max) =>
    (this.#random ??= seededRandom(this.seed, this.arena.turn * 8191 + this.arena.beat))(min, max);

  add(delta: ArenaDelta | undefined): void {
    if (!delta) return;
    this.moves.push(delta);
    this.arena = arenaModel.apply(this.arena, delta);
  }

  replace(entered: readonly Rival[]): void {
    if (entered.length > 0) this.add({ type: 'arena-changed', entered });
  }

  command(robot: Rival, command: ArenaCommand): void {
    const { haul, ...delta } = steer(this.arena, robot, command);
    const dropped = haul && dropJewels(new Field(this.arena), this.random, haul.taken.length);
    this.add(dropped ? { ...delta, haul: { ...haul, dropped } } : delta);
  }
}

function arenaOf(board: Board): Arena {
  checkGame(board, 'arena', 'Arena');
  return board;
}

function prepare(
  _present: Board,
  start: StartArena,
  randomSeed: number,
  online: readonly string[],
): Prepared<ArenaRound> {
  const { seed = randomSeed } = start;
  const changes = new Changes(EMPTY_ARENA, seed);
  changes.add(regroup(EMPTY_ARENA, changes.random, online));
  return { kind: 'arena', seed, opening: changes.arena, walledIn: [], lostBeats: 0, closing: null };
}

function move(
  { seed }: ArenaRound,
  command: GameCommand,
  seat: string,
  { board }: Situation,
): Played<ArenaTypes> {
  if (command.type !== 'move' && command.type !== 'use')
    throw new Refusal('activity-running', 'In Arena a robot only moves and uses.');
  const changes = new Changes(arenaOf(board), seed);
  if (!robotOf(changes.arena, seat)) changes.add(regroup(changes.arena, changes.random, [seat]));
  const robot = robotOf(changes.arena, seat);
  if (!robot)
    throw new Refusal(
      'room-full',
      `An Arena has ${MOST_ROBOTS} robots at most. The next free place is taken in turn.`,
    );
  if (command.byProgram && !robot.isProgram) changes.replace([{ ...robot, isProgram: true }]);
  changes.command(robot, command);
  return { moves: changes.moves, entries: [] };
}

/** Moves those who are still walled in, and gives who is for the first time. */
function freeWalledIn(changes: Changes, before: readonly number[]): number[] {
  const field = new Field(changes.arena);
  const isOpen = field.openGround();
  const walledIn = changes.arena.robots.filter((robot) => !isOpen(robot));
  const overdue = walledIn.filter(({ id }) => before.includes(id));
  changes.replace(overdue.map((robot) => ({ ...robot, ...field.place(changes.random, 'robot', isOpen) })));
  return walledIn.flatMap(({ id }) => (before.includes(id) ? [] : id));
}

/** A beat: robots come and go with their owners, those that were out come back, and the computer's move. */
function tick(round: ArenaRound, { board, seats, online, playing, now }: Situation): Played<ArenaTypes> {
  const changes = new Changes(arenaOf(board), round.seed);
  // The beats of an outage are not made up.
  const beat = Math.max(changes.arena.beat + 1, Math.floor((now - round.beganAt) / BEAT_MS));
  const lostBeats = round.lostBeats + beat - changes.arena.beat - 1;
  changes.add({ type: 'arena-beat', beat });
  const coming = seats.filter((seat) => playing.has(seat) && !robotOf(changes.arena, seat));
  const going = changes.arena.robots.filter(({ seat }) => seat !== null && !online.has(seat));
  changes.add(regroup(changes.arena, changes.random, coming, going));
  const rested = changes.arena.robots.filter(
    ({ energy, actedAt }) => energy === 0 && beat >= actedAt + OUT_BEATS,
  );
  changes.replace(rested.map((robot) => ({ ...robot, energy: FRESH_ENERGY })));
  for (const robot of beat < COMPUTER_FROM_BEAT ? [] : changes.arena.robots) {
    const command = robot.seat === null && robot.energy > 0 && computerMove(changes.arena, robot);
    if (command) changes.command(robot, command);
  }
  const walledIn = beat % LOOK_EVERY_BEATS === 0 ? freeWalledIn(changes, round.walledIn) : round.walledIn;
  const isNews = walledIn.join() !== round.walledIn.join() || lostBeats !== round.lostBeats;
  return { moves: changes.moves, entries: isNews ? [{ type: 'arena-noted', walledIn, lostBeats }] : [] };
}

function score(
  { closing, beganAt, endsAt, lostBeats }: ArenaRound,
  seat: string,
  { board, now }: Situation,
): Earned {
  const arena = closing ?? (board.game === 'arena' ? board : EMPTY_ARENA);
  const robot = contenders(arena).find((each) => each.seat === seat);
  if (!robot) return { score: null, mark: null, tookPart: false, attempts: 0 };
  const playedMs = Math.max(BEAT_MS, Math.min(now, endsAt ?? now) - beganAt - lostBeats * BEAT_MS);
  const par = (PAR_PER_SECOND * playedMs) / 1000;
  return { score: robot.bag.value, mark: markFor(robot.bag.value / par), tookPart: true, attempts: 1 };
}

/** Arena: everyone's robot on one map, after the same jewels. */
export const arena: Activity<ArenaTypes> = {
  ...arenaRoundModel,
  startSchema: startSchema('arena', { seed: z.int().optional() }),
  seconds: ARENA_SECONDS,
  prepare,
  score,
  finish: (_round, { board }) => ({ outcome: { closing: arenaOf(board) } }),
  shared: {
    board: ({ opening }) => opening,
    pace: PACE,
    move,
    dueAt: ({ beganAt }, board) => beganAt + (arenaOf(board).beat + 1) * BEAT_MS,
    tick,
  },
};
