import type { Cell } from '../../grid.ts';
import { decideEpoch, takeTurns } from './epoch.ts';
import { oceanModel } from './model.ts';
import { landingOf, type Ocean } from './state.ts';

/** A sea lion's end, as it will come if nobody does anything. */
export interface Catch {
  readonly prey: number;
  readonly hunter: number;
  /** 1 for the very next epoch. */
  readonly inEpochs: number;
  /** Where the hunter stands now, and after each epoch until the catch. */
  readonly path: readonly Cell[];
}

/** The catches of the next so many epochs, the earliest first. */
export function forecast(start: Ocean, epochs: number, melt: number | null = null): Catch[] {
  const catches: Catch[] = [];
  const oceans: Ocean[] = [];
  for (let ocean = start; oceans.length < epochs;) {
    oceans.push(ocean);
    const turns = takeTurns(ocean);
    for (const turn of turns) {
      if (turn.outcome !== 'ate') continue;
      const hunter = turn.animal.id;
      const stops = oceans.flatMap(({ animals }) => animals.find(({ id }) => id === hunter) ?? []);
      const path = [...stops.map(({ row, col }) => ({ row, col })), landingOf(ocean, turn.animal)];
      catches.push({ prey: turn.prey.id, hunter, inEpochs: oceans.length, path });
    }
    if (oceans.length < epochs) ocean = oceanModel.apply(ocean, decideEpoch(ocean, melt, turns));
  }
  return catches;
}
