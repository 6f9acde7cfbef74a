import { cellsToBlock, goalOf, warningsOn } from '../../shared/activities/guard/keeping.ts';
import { startGame } from '../../shared/games/registry.ts';
import { sameCell } from '../../shared/grid.ts';
import { seededRandom } from '../../shared/random.ts';
import { apply } from '../../shared/room/apply.ts';
import { decideClockTask, nextClockTask } from '../../shared/room/clock.ts';
import { decide } from '../../shared/room/decide.ts';
import { newSeat } from '../../shared/room/seats.ts';
import { newRoom } from '../../shared/room/state.ts';
import { begin, place } from './api.ts';
import { times } from './scope.ts';

/** The cells that a ready player would tap, by way of playing. */
export const WAYS = {
  nothing: () => () => [],
  random:
    (random) =>
    ({ board }) => [{ row: random(0, board.rows - 1), col: random(0, board.cols - 1) }],
  /** Answers 70% of the warnings that the phone shows. */
  attentive(random) {
    const noticed = new Map();
    const known = new Map();
    return ({ board, activities, onScreen }, seat) => {
      const { keepers, epochs } = activities[onScreen];
      // Like real players, all look at the ocean as the epoch left it.
      if (!known.has(board.epoch)) known.set(board.epoch, warningsOn(board, epochs));
      const isMinded = (prey) => Object.values<any>(keepers).some(({ herd }) => herd.includes(prey));
      return known.get(board.epoch).flatMap((warning) => {
        if (!keepers[seat]?.herd.includes(warning.prey) && isMinded(warning.prey)) return [];
        const name = `${warning.prey}@${board.epoch + warning.inEpochs}`;
        if (!noticed.has(name)) noticed.set(name, random(1, 100) <= 70);
        const isAnswered = board.obstacles.some(
          (ice) => warning.path.some((cell) => sameCell(cell, ice)) && ice.since === board.epoch,
        );
        return noticed.get(name) && !isAnswered ? cellsToBlock(board, warning) : [];
      });
    };
  },
};

/** A round of Guard through the room's own `decide`, `apply` and clock, with no server. It gives a way to play it. */
export async function guardRound(players: number, seed: number, command = begin('guard')) {
  const seats = times(players, (index) => `seat${index}`);
  const empty = newRoom(startGame('ocean', {}, 0));
  const home = { ...empty, seats: seats.map((seat, index) => newSeat(empty, seat, index)) };
  const slow = { seed, computeOnce: (job, ...args) => job(...args) };
  const context: any = {
    now: 1,
    seq: 0,
    online: new Set(seats),
    limits: {},
    slow,
    lookUp: () => home,
    newId: () => 'id',
  };
  const send = async (room, command, seat) =>
    (await decide(room, command, { role: seat ? 'play' : 'host', seat }, context, undefined)).reduce(
      apply,
      room,
    );
  const begun = await send(home, command, null);

  return async (way: keyof typeof WAYS, stream = 1, beforeEpoch = (_before, _after) => {}) => {
    const choose = WAYS[way](seededRandom(seed, stream));
    let room: any = begun;
    while (!room.activities.id.results) {
      for (const seat of seats.filter(
        (each) => room.activities.id.keepers[each].readyAt <= room.board.epoch,
      )) {
        const [cell] = choose(room, seat);
        if (cell && !room.board.animals.some((animal) => sameCell(animal, cell)))
          room = await send(room, place(cell), seat);
      }
      const [before, task] = [room, nextClockTask(room, { tickAt: 0, personAt: 0 }, context)];
      room = decideClockTask(room, task, context).reduce(apply, room);
      if (task.type === 'shared-tick') beforeEpoch(before, room);
    }
    return goalOf(room.activities.id, room.activities.id.closing);
  };
}
