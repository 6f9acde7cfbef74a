import * as z from 'zod';
import { checkGame, type Board, type GameCommand } from '../../games/models.ts';
import { decideEpoch } from '../../games/ocean/epoch.ts';
import { oceanModel } from '../../games/ocean/model.ts';
import { decideObstacle } from '../../games/ocean/obstacles.ts';
import { population, type Ocean } from '../../games/ocean/state.ts';
import { sameCell } from '../../grid.ts';
import { Refusal } from '../../refusal.ts';
import { between } from '../../schema.ts';
import type { Activity, Played, Situation } from '../activity.ts';
import { markFor, type Earned } from '../scores.ts';
import { startSchema } from '../start-schema.ts';
import type { Prepared } from '../state.ts';
import { deal, goalOf, HERD, ICE_LASTS, ICE_WAIT, savesOn } from './keeping.ts';
import {
  GUARD_DEFAULTS,
  GUARD_EPOCHS,
  guardModel,
  type Guard,
  type GuardScore,
  type GuardTypes,
  type StartGuard,
} from './model.ts';
import { findOcean } from './puzzle.ts';

/** The first epoch waits while players read the goal and find their sea lions. */
const WAIT_TO_BEGIN = { ms: 8000, fewestBeats: 2, mostBeats: 4 };

function oceanOf(board: Board): Ocean {
  checkGame(board, 'ocean', 'Guard');
  return board;
}

function prepare(
  _present: Board,
  command: StartGuard,
  randomSeed: number,
  online: readonly string[],
): Prepared<Guard> {
  const {
    epochs,
    epochsPerSecond,
    iceWait = ICE_WAIT,
    seed = randomSeed,
  } = { ...GUARD_DEFAULTS, ...command };
  const { opening, target } = findOcean(seed, online.length, epochs, iceWait);
  const { ms, fewestBeats, mostBeats } = WAIT_TO_BEGIN;
  const beat = 1000 / epochsPerSecond;
  const beatMs = Math.round(Math.max(fewestBeats * beat, Math.min(ms, mostBeats * beat)));
  return {
    kind: 'guard',
    seed,
    epochs,
    epochsPerSecond,
    iceWait,
    ...(command.sharesIce && { sharesIce: true }),
    opening,
    target,
    keepers: deal(opening, {}, online),
    beatMs,
    saves: [],
    closing: null,
  };
}

/** The wait for a player's next iceberg. Where ice is shared, the one that a latecomer joins with is free. */
function waitOf({ iceWait, keepers, sharesIce }: Guard, seat: string): number {
  if (!sharesIce) return iceWait;
  const playing = Object.entries(keepers).filter(([id, { isAway }]) => id === seat || !isAway);
  return keepers[seat] ? Math.ceil((iceWait * playing.length) / Object.keys(keepers).length) : 0;
}

/** A player places their iceberg. Until the next epoch they may take it back, since it has done nothing yet. */
function decideMove(state: Guard, command: GameCommand, seat: string, room: Situation): Played<GuardTypes> {
  const board = oceanOf(room.board);
  if (command.type !== 'obstacle')
    throw new Refusal('activity-running', 'In Guard the ocean moves by itself.');
  const cell = { row: command.row, col: command.col };
  const delta = decideObstacle(board, cell, command.present, { author: seat });
  const keeper = state.keepers[seat] ?? deal(board, state.keepers, [seat])[seat];
  if (!keeper || !(delta.placed ?? delta.lifted)) return { moves: [delta], entries: [] };

  if (delta.placed && board.epoch < keeper.readyAt)
    throw new Refusal('no-obstacles-left', `Your next iceberg is ready at epoch ${keeper.readyAt}.`);
  if (
    delta.lifted &&
    !board.obstacles.some((ice) => sameCell(ice, cell) && ice.by === seat && ice.since === board.epoch)
  )
    throw new Refusal('occupied', 'That iceberg stays until it melts.');
  const { icebergs = 0 } = keeper;
  const changes = delta.placed
    ? { readyAt: board.epoch + waitOf(state, seat), icebergs: icebergs + 1 }
    : { readyAt: board.epoch, icebergs: icebergs - 1 };
  return { moves: [delta], entries: [{ type: 'keepers', keepers: { [seat]: { ...keeper, ...changes } } }] };
}

/** An epoch, after which its saves are credited and latecomers get their sea lions. */
function tick(state: Guard, { seats, playing, now, ...room }: Situation): Played<GuardTypes> {
  const board = oceanOf(room.board);
  const epoch = decideEpoch(board, ICE_LASTS);
  const saves = savesOn(board, state.epochs);
  const latecomers = seats.filter((seat) => playing.has(seat) && !state.keepers[seat]);
  const keepers = { ...deal(oceanModel.apply(board, epoch), state.keepers, latecomers) };
  for (const { seat } of saves) {
    const keeper = keepers[seat] ?? state.keepers[seat];
    if (keeper) keepers[seat] = { ...keeper, saves: (keeper.saves ?? 0) + 1 };
  }
  for (const [seat, keeper] of Object.entries(state.sharesIce ? state.keepers : {}))
    if (!!keeper.isAway === playing.has(seat))
      keepers[seat] = { ...(keepers[seat] ?? keeper), isAway: !playing.has(seat) };
  const beatMs = Math.round(now - state.beganAt + 1000 / state.epochsPerSecond);
  const changed = Object.keys(keepers).length > 0 ? [{ type: 'keepers' as const, keepers }] : [];
  return { moves: [epoch], entries: [...changed, { type: 'guard-beat', beatMs, saves }] };
}

/** The mark is a player's saves, out of the icebergs that the round gives each. Who has placed none has no mark. */
export function guardMark(
  { closing, epochs, iceWait, sharesIce }: Guard,
  { saves = 0, attempts }: GuardScore & Pick<Earned, 'attempts'>,
): number | null {
  const icebergs = Math.max(Math.ceil((closing?.epoch ?? epochs) / iceWait), sharesIce ? attempts : 0);
  return attempts > 0 && icebergs > 0 ? markFor(saves / icebergs) : null;
}

function score(state: Guard, seat: string, { board }: Situation): GuardScore & Earned {
  const { herd = [], saves = 0, icebergs: attempts = 0 } = state.keepers[seat] ?? {};
  const mark = guardMark(state, { score: null, saves, attempts });
  if (mark === null) return { score: null, saves, mark, tookPart: false, attempts: 0 };
  const alive = herd.filter((id) => oceanOf(board).animals.some((animal) => animal.id === id));
  return { score: alive.length, saves, mark, tookPart: true, attempts };
}

function withoutCounts(keepers: Guard['keepers']): Guard['keepers'] {
  return Object.fromEntries(
    Object.entries(keepers).map(([seat, { icebergs: _icebergs, saves: _saves, ...shown }]) => [seat, shown]),
  );
}

/** Guard: one ocean that moves by itself, and an iceberg for each player. */
export const guard: Activity<GuardTypes> = {
  ...guardModel,
  startSchema: startSchema('guard', {
    seed: z.int().optional(),
    epochs: between(...GUARD_EPOCHS),
    epochsPerSecond: z.number().min(0.1).optional(),
    iceWait: between(1, 10),
    sharesIce: z.boolean().optional(),
  }),
  seconds: GUARD_DEFAULTS.seconds,
  prepare,
  score,
  baseline: () => ({ score: HERD }),
  privateFields: { keepers: withoutCounts },
  columns: { saves: ({ saves }: GuardScore) => saves ?? null },
  finish: (_guard, { board }) => ({ outcome: { closing: oceanOf(board) } }),
  shared: {
    board: ({ opening }) => opening,
    move: decideMove,
    dueAt({ epochs, beganAt, beatMs }, board) {
      const ocean = oceanOf(board);
      return ocean.epoch < epochs && population(ocean, 'sea-lion') > 0 ? beganAt + beatMs : 'finish';
    },
    tick,
    summary: (state, board) => ({ goal: goalOf(state, state.closing ?? oceanOf(board)) }),
  },
};
