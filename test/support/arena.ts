import { computerMove, mapFor } from '../../shared/activities/arena/computer.ts';
import { arena as rules } from '../../shared/activities/arena/rules.ts';
import { arenaModel } from '../../shared/games/arena/model.ts';
import { robotOf } from '../../shared/games/arena/state.ts';
import { isCollectable, ITEMS } from '../../shared/games/jewels/items.ts';
import { findPath } from '../../shared/games/jewels/pathfinding.ts';
import { beside, DIRECTIONS } from '../../shared/games/jewels/state.ts';
import { seededRandom } from '../../shared/random.ts';
import { Refusal } from '../../shared/refusal.ts';
import { move } from './api.ts';
import { later, outcome, times, until } from './scope.ts';

const USE = { type: 'use' } as const;
const along = (path) => path && (path.directions[0] ? move(path.directions[0]) : USE);

/** Goes for the jewel that is worth most for its distance, with a blue one's energy counted in. A far one is soon gone. */
function weighing(arena, robot) {
  const plain = computerMove(arena, robot);
  const map = mapFor(arena, robot);
  const tree = findPath(map, robot, ({ kind }) => kind === 'tree');
  const needsTree = tree && robot.energy < (tree.cost === 0 ? 24 : tree.cost + 4);
  if (plain?.type === 'use' || needsTree) return plain;
  const ways = Object.entries({ red: 100, green: 50, blue: 25 }).flatMap(([wanted, worth]) => {
    const path = findPath(map, robot, ({ kind }) => kind === wanted);
    return path ? { path, rate: worth / (path.cost + 1) ** 2 } : [];
  });
  return along(ways.sort((a, b) => b.rate - a.rate)[0]?.path);
}

/** Ways of playing, the worst first. Each is asked four times a second. */
export const STRATEGIES = {
  'random keys': (_arena, _robot, _stride, random) => [...DIRECTIONS.map(move), USE][random(0, 4)],
  'half the pace': (arena, robot, stride) => (stride % 2 ? undefined : computerMove(arena, robot)),
  'ignores energy': (arena, robot) => along(findPath(mapFor(arena, robot), robot, isCollectable)),
  'nearest jewel': (arena, robot) => computerMove(arena, robot),
  'weighs value': weighing,
};

export const jewelsOn = ({ items }) => items.filter(({ kind }) => isCollectable(ITEMS[kind]));

/** A round through the activity's own rules, with no server. `onDelta` is told each change, with the arena before it. */
export function arenaRound(seats: string[], seed: number, onDelta = (_delta, _before, _after) => {}) {
  let round: any = { ...rules.prepare(undefined, { seed } as any, 0, seats), beganAt: 0 };
  const play = {
    board: round.opening,
    online: new Set(seats),
    seats,
    now: 0,
    /** Gives the code of the refusal, if there is one. */
    send(seat: string, command) {
      try {
        take(rules.shared.move(round, command, seat, situation()));
      } catch (error) {
        if (error instanceof Refusal) return error.code;
        throw error;
      }
    },
    score: (seat: string, endsAt: number | null) => rules.score({ ...round, endsAt }, seat, situation()),
    beat() {
      play.now += 500;
      take(rules.shared.tick(round, situation()));
    },
  };
  const situation = (): any => ({ ...play, playing: play.online });
  function take({ moves, entries }) {
    for (const delta of moves) onDelta(delta, play.board, (play.board = arenaModel.apply(play.board, delta)));
    for (const entry of entries) round = rules.apply(round, entry);
  }
  return play;
}

/** The bags at the end of a round in which each player has a strategy. They take their turns in a random order. */
export function simulate(strategies: string[], seed: number, { seconds = 180, luck = 0 } = {}) {
  const play = arenaRound(times(strategies.length, String), seed);
  const random = seededRandom(seed, 9 + luck);
  for (let stride = 0; stride < seconds * 4; stride++) {
    const order = play.seats
      .map((seat) => ({ seat, place: random(0, 1e6) }))
      .sort((a, b) => a.place - b.place);
    for (const { seat } of order) {
      const robot = robotOf(play.board, seat);
      const command =
        robot.energy > 0 && STRATEGIES[strategies[Number(seat)]](play.board, robot, stride, random);
      if (command) play.send(seat, command);
    }
    if (stride % 2) play.beat();
  }
  return play.seats.map((seat) => robotOf(play.board, seat).bag.value);
}

/** Has a connection play as the computer does, until the returned function is called. */
export function autopilot(player, everyMs = 260) {
  const timer = setInterval(() => {
    const robot = player.state.game === 'arena' && robotOf(player.state, player.seat);
    const command = robot?.energy && computerMove(player.state, robot);
    if (command) void outcome(player.send(command));
  }, everyMs);
  return () => clearInterval(timer);
}

/** Has a connection play until its robot's bag holds something. */
export async function collect(player) {
  const stop = autopilot(player);
  later(stop);
  await until(() => player.state.game === 'arena' && robotOf(player.state, player.seat)?.bag.value);
  stop();
}

/** A move that a seat's robot can make. */
export function freeMove(arena, seat: string) {
  const robot = robotOf(arena, seat);
  const map = mapFor(arena, robot);
  return move(DIRECTIONS.find((way) => map.contains(beside(robot, way)) && !map.at(beside(robot, way))));
}

/** Such a move, and the one back. */
export function toAndFro(arena, seat: string) {
  const there = freeMove(arena, seat);
  return [there, move({ north: 'south', south: 'north', west: 'east', east: 'west' }[there.direction])];
}
