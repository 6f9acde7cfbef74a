import { isAnimal, takeTurns } from '../../games/ocean/epoch.ts';
import { forecast, type Catch } from '../../games/ocean/forecast.ts';
import { population, type Obstacle, type Ocean } from '../../games/ocean/state.ts';
import { sameCell, type Cell } from '../../grid.ts';
import type { Goal, Guard, Save } from './model.ts';

/** The sea lions that each player minds. */
export const HERD = 3;
/** The epochs that an iceberg stands. If it stood for the whole wait, a class could freeze the ocean. */
export const ICE_LASTS = 2;
/** The epochs from placing one iceberg until the next is ready, unless the host says otherwise. */
export const ICE_WAIT = 4;
/** How many epochs ahead a player is warned. */
export const WARNING_EPOCHS = 3;

/** The catches that players are warned of. One that would come after the last epoch never comes. */
export function warningsOn(ocean: Ocean, lastEpoch: number): Catch[] {
  return forecast(ocean, Math.min(WARNING_EPOCHS, lastEpoch - ocean.epoch), ICE_LASTS);
}

/** The cells on a hunter's path where an iceberg can be placed now, and will still stand when the hunter comes. */
export function cellsToBlock(ocean: Ocean, { path }: Catch): Cell[] {
  const isFree = (cell: Cell): boolean =>
    ![...ocean.animals, ...ocean.obstacles].some((thing) => sameCell(thing, cell));
  return path.slice(1, 1 + ICE_LASTS).filter(isFree);
}

/** How the class stands on an ocean. */
export function goalOf({ opening, target }: Guard, ocean: Ocean): Goal {
  const alive = population(ocean, 'sea-lion');
  return { start: population(opening, 'sea-lion'), target, alive, met: alive >= target };
}

/** Gives newcomers the living sea lions that the fewest players mind. Once all are minded, they are shared. */
export function deal(
  ocean: Ocean,
  keepers: Guard['keepers'],
  newcomers: readonly string[],
): Guard['keepers'] {
  const minders = new Map<number, number>();
  for (const { herd } of Object.values(keepers))
    for (const id of herd) minders.set(id, (minders.get(id) ?? 0) + 1);
  const seaLions = ocean.animals
    .flatMap(({ id, kind }) => (kind === 'sea-lion' ? id : []))
    .sort((a, b) => (minders.get(a) ?? 0) - (minders.get(b) ?? 0));
  const herdOf = (place: number): number[] =>
    seaLions.slice(0, HERD).flatMap((_, nth) => seaLions[(place * HERD + nth) % seaLions.length] ?? []);
  return Object.fromEntries(
    newcomers.map((seat, place) => [seat, { herd: herdOf(place), readyAt: 0, icebergs: 0, saves: 0 }]),
  );
}

/**
 * The saves of the coming epoch. An iceberg saves a sea lion if it stops that one or its hunter now, and the sea lion
 * is caught in the forecast without this iceberg, but not in the forecast with it.
 */
export function savesOn(ocean: Ocean, lastEpoch: number): Save[] {
  const stops = takeTurns(ocean).flatMap((turn) =>
    turn.outcome === 'blocked' && !isAnimal(turn.by) ? { animal: turn.animal.id, ice: turn.by } : [],
  );
  if (stops.length === 0) return [];
  const doomed = new Set(warningsOn(ocean, lastEpoch).map(({ prey }) => prey));
  const avertedBy = (lifted: readonly Obstacle[], animal?: number): Catch[] =>
    warningsOn(
      { ...ocean, obstacles: ocean.obstacles.filter((ice) => !lifted.includes(ice)) },
      lastEpoch,
    ).filter(
      ({ prey, hunter }) =>
        !doomed.has(prey) && (animal === undefined || animal === prey || animal === hunter),
    );
  // One forecast with no ice at all picks the few icebergs that are worth a forecast of their own.
  const involved = new Set(avertedBy(ocean.obstacles).flatMap(({ prey, hunter }) => [prey, hunter]));
  const saviours = new Map<number, string>();
  for (const { animal, ice } of stops.filter((stop) => involved.has(stop.animal)))
    for (const { prey } of avertedBy([ice], animal)) if (ice.by) saviours.set(prey, ice.by);
  return Array.from(saviours, ([animal, seat]) => ({ seat, animal }));
}
