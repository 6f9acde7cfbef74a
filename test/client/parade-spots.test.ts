import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spotsFor } from '../../client/games/jewels/parade-spots.ts';

const SIZE = { rows: 8, cols: 8 };

test('no robot of a finale covers another, and none leaves the map', () => {
  const cell = fc.record({ row: fc.nat(2), col: fc.nat(7) });
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 100, size: 'max' }), (cells) => {
      const spots = spotsFor(cells, SIZE);
      for (const [index, a] of spots.entries()) {
        expect(Math.max(Math.abs(a.row - 3.5), Math.abs(a.col - 3.5)) + a.size / 2).toBeLessThan(4.001);
        const isCovered = spots
          .slice(0, index)
          .some(
            (b) => Math.max(Math.abs(a.row - b.row), Math.abs(a.col - b.col)) < (a.size + b.size) / 2 - 0.001,
          );
        expect(isCovered).toBe(false);
      }
    }),
  );
});

test('a robot that is alone has its whole cell', () => {
  expect(spotsFor([{ row: 2, col: 3 }], SIZE)).toEqual([{ row: 2, col: 3, size: 1 }]);
});
