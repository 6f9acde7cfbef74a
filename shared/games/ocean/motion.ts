import { sameCell, type Cell } from '../../grid.ts';
import type { Motion } from '../game.ts';
import { landingOf, type Animal, type Ocean } from './state.ts';

const BASE = 64;
const GONE = BASE - 1;

function afterJumps(ocean: Ocean, animal: Animal, jumps: number): Cell {
  return landingOf(ocean, { ...animal, dRow: animal.dRow * jumps, dCol: animal.dCol * jumps });
}

function missedJumps(
  start: Ocean,
  epochs: number,
  first: Animal,
  now: Animal | undefined,
): number | undefined {
  if (!now) return GONE;
  for (let missed = 0; missed <= epochs && missed < GONE; missed++)
    if (sameCell(afterJumps(start, first, epochs - missed), now)) return missed;
  return undefined;
}

/**
 * Two digits for the epochs that have passed, and then one for each of the first animals: how many jumps it has
 * missed, or 63 if it is gone. An animal that jumps, as most do, keeps its digit.
 */
export const oceanMotion: Motion<Ocean> = {
  kinds: ['orca', 'sea-lion'],
  pack(start, ocean) {
    const epochs = ocean.epoch - start.epoch;
    if (ocean.life || epochs < 0 || epochs >= BASE ** 2) return undefined;
    const alive = new Map(ocean.animals.map((animal) => [animal.id, animal]));
    const missed = start.animals.map((first) => missedJumps(start, epochs, first, alive.get(first.id)));
    if (!missed.every((count) => count !== undefined)) return undefined;
    return [Math.floor(epochs / BASE), epochs % BASE, ...missed];
  },
  unpack(start, [high = 0, low = 0, ...missed]) {
    const epochs = high * BASE + low;
    const animals = start.animals.flatMap((first, index) =>
      missed[index] === GONE ? [] : { ...first, ...afterJumps(start, first, epochs - (missed[index] ?? 0)) },
    );
    return { ...start, epoch: start.epoch + epochs, animals };
  },
};
