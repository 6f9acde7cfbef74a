import { expect, test } from 'vitest';
import { applyToBoard } from '../../shared/games/models.ts';
import { decideMove, startGame } from '../../shared/games/registry.ts';
import { oceanMotion } from '../../shared/games/ocean/motion.ts';
import { packDeltas, unpackDelta } from '../../shared/protocol/events.ts';
import { digitsBetween, patchBetween, patched, patchedDigits } from '../../shared/protocol/patch.ts';
import { seededRandom } from '../../shared/random.ts';
import { apply } from '../../shared/room/apply.ts';
import { newRoom } from '../../shared/room/state.ts';
import { freeCells, place, STEP } from '../support/api.ts';
import { times } from '../support/scope.ts';

const overTheWire = (value) => JSON.parse(JSON.stringify(value));

test('any run of entries unpacks to itself, across epochs, budgets and boards of other sizes', () => {
  const random = seededRandom(1);
  const seats = times(12, (index) => ({ id: `seat${index}` }));
  const rooms = [{ ...newRoom(startGame('ocean', { seed: 1 }, 0)), seats }];
  const deltas = times(400, (index) => {
    const room = rooms.at(-1);
    const { board } = room;
    const author = ['host', 'stranger', ...seats.map(({ id }) => id)][random(0, 13)];
    const free = freeCells(board);
    const command =
      [STEP, place(free[random(0, free.length - 1)]), place(board.obstacles[0] ?? free[0], false)][
        random(0, 5) % 4
      ] ?? place(free[0]);
    const next = startGame('ocean', { seed: index, preset: ['tiny', 'living'][index % 2] }, 0);
    const delta =
      index % 75 === 74
        ? { type: 'rewound', board: next, undoTo: null }
        : decideMove(board, command, { author, budget: 1, melt: 9 });
    rooms.push(apply(room, delta));
    return delta;
  });
  const shapes = new Set();
  for (let from = 0; from < 380; from += 7) {
    const run = deltas.slice(from, from + 20);
    const packed = overTheWire(packDeltas(rooms[from + 20], run));
    expect(packed.map((each, index) => unpackDelta(rooms[from + index], each))).toEqual(run);
    for (const each of packed) if (/^[+!]/.test(each)) shapes.add(each.replaceAll(/\d+/g, 'n'));
  }
  expect(shapes).toEqual(new Set(['+n', '+n:n', '!n', '+n!n', '+n:n!n']));
});

test('an edit that can be undone keeps its long form, and a text that is no edit is an error', () => {
  const room = newRoom(startGame('ocean', { seed: 1 }, 0));
  const clearing = {
    type: 'obstacles',
    lifted: [{ row: 0, col: 0 }],
    discards: { what: 'clear', undoTo: 1 },
  };
  expect(packDeltas(room, [clearing])).toEqual([clearing]);
  for (const text of ['+', '+1:0', '!x']) expect(() => unpackDelta(room, text)).toThrow('is no edit');
});

test('a patch has only what changed, and keeps null apart from a field that is gone', () => {
  const before = { same: { list: [1] }, score: 3, gone: 1, inner: { kept: 1, gone: [2], list: [1] } };
  const after = { same: { list: [1] }, score: null, added: { a: 1 }, inner: { kept: 1, list: [1, 2] } };
  const patch = overTheWire(patchBetween(before, after));
  expect(patch).toEqual({
    score: null,
    added: { a: 1 },
    inner: { list: [1, 2], '-': ['gone'] },
    '-': ['gone'],
  });
  expect(patched(before, patch)).toStrictEqual(after);
  expect(patchBetween(after, overTheWire(after))).toBeUndefined();
});

test("an ocean's motion, patched from epoch to epoch, has every animal in its place", () => {
  for (const seed of times(10, Number)) {
    const start = startGame('ocean', { seed }, 0);
    let [board, sent, held] = [start, [], []];
    for (const _ of times(130, Number)) {
      board = applyToBoard(board, decideMove(board, STEP, {}));
      const digits = oceanMotion.pack(start, board);
      held = patchedDigits(held, digitsBetween(sent, digits));
      sent = digits;
      expect(oceanMotion.unpack(start, held)).toEqual(board);
    }
    expect(oceanMotion.unpack(start, patchedDigits(held, digitsBetween(sent, [])))).toEqual(start);
  }
});

test('an animal that has missed more jumps than a digit holds has no motion', () => {
  const animals = [{ id: 1, kind: 'orca', row: 0, col: 0, dRow: 0, dCol: 1 }];
  const start = { game: 'ocean', epoch: 0, rows: 100, cols: 100, animals, obstacles: [] };
  expect(oceanMotion.pack(start, { ...start, epoch: 62 })).toEqual([0, 62, 62]);
  expect(oceanMotion.pack(start, { ...start, epoch: 63 })).toBeUndefined();
});
