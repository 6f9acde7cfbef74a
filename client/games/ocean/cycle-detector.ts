import { takeTurns } from '../../../shared/games/ocean/epoch.ts';
import type { Ocean } from '../../../shared/games/ocean/state.ts';

const MOST_REMEMBERED = 5000;

/** Sums up where the animals stand, in 52 bits. */
function fingerprint({ animals }: Ocean): number {
  let low = animals.length;
  let high = 0;
  for (const { row, col } of animals) {
    low = Math.imul(low ^ (row * 1024 + col), 0x0100_0193);
    high = Math.imul(high + (low >>> 11), 0x2c1b_3c6d);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** Notices, from the oceans that it is shown, when nothing new can happen until someone makes it. */
export class CycleDetector {
  #seenAt = new Map<number, number>();
  #last: Ocean | undefined;
  #period: number | undefined;

  /** The epochs after which the ocean repeats: 1 if nothing moves, and nothing if it is not known to. */
  periodOf(ocean: Ocean): number | undefined {
    const last = this.#last;
    if (ocean === last) return this.#period;
    this.#last = ocean;
    // Obstacles keep their identity until one changes. After that, or epochs that were not seen, the past proves nothing.
    const isNewCourse = ocean.obstacles !== last?.obstacles || ocean.epoch !== last.epoch + 1;
    if (isNewCourse || this.#seenAt.size > MOST_REMEMBERED) {
      this.#seenAt.clear();
      this.#period = takeTurns(ocean).every(({ outcome }) => outcome === 'blocked') ? 1 : undefined;
    }
    const print = fingerprint(ocean);
    const gap = ocean.epoch - (this.#seenAt.get(print) ?? ocean.epoch);
    if (gap > 0) this.#period = gap;
    this.#seenAt.set(print, ocean.epoch);
    return this.#period;
  }
}
