import { table } from './figures.ts';
import { animals, entries, frames, livingAnimals, pastActivities } from './growth/sizes.ts';
import { deleting, heavyRequests, manyRuns, walk } from './growth/stalls.ts';
import { years } from './growth/years.ts';

const PARTS = {
  animals,
  livingAnimals,
  entries,
  pastActivities,
  years,
  heavyRequests,
  walk,
  manyRuns,
  deleting,
  frames,
};

/** How costs grow with the size of an ocean and the length of a log. `GROWTH=entries,frames` measures only those parts. */
export async function growth() {
  const rows = [];
  for (const name of process.env.GROWTH?.split(',') ?? Object.keys(PARTS)) {
    const measured = await PARTS[name]();
    rows.push(...(Array.isArray(measured[0]) ? measured : [measured]));
  }
  table('Growth', ['What', 'First', 'Second', 'Ratio'], rows);
}
