import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { cellAt, indexOf, type Cell, type Size } from './grid.ts';

/** Gives an integer between two bounds, both included. */
export type Random = (min: number, max: number) => number;

/** Random numbers that depend only on a seed, which is any safe integer, and on the number of a stream. */
export function seededRandom(seed: number, stream = 0): Random {
  const generator = xoroshiro128plusFromState([
    seed | 0,
    Math.floor(seed / 2 ** 32) | 0,
    stream,
    0x6772_6964,
  ]);
  // Without the jump, neighbouring seeds would begin with nearly the same numbers.
  generator.jump();
  return (min, max) => uniformInt(generator, min, max);
}

/** Picks random cells, never the same one twice. The caller must leave some free. */
export function freeCellPicker(random: Random, size: Size, reserved: readonly Cell[] = []): () => Cell {
  const taken = new Set(reserved.map((cell) => indexOf(size, cell)));
  return () => {
    for (;;) {
      const index = random(0, size.rows * size.cols - 1);
      if (taken.has(index)) continue;
      taken.add(index);
      return cellAt(size, index);
    }
  };
}
