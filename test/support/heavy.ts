// Legal requests that are as much work as they can be. The tests check their answers, and the benchmark their cost.
import { randomOcean } from '../../shared/games/ocean/presets.ts';
import { seededRandom } from '../../shared/random.ts';
import { times } from './scope.ts';

const HEADINGS = 'riga,colonna,tipo,delta_riga,delta_colonna\n';
const filled = (opening: string, filler: string) =>
  opening + filler.repeat(Math.floor((4 * 2 ** 20 - opening.length) / filler.length));

/** Scenarios of 4 MB, and the code that each is answered with. */
export const HEAVY_SCENARIOS = {
  'a heading and two million short rows': [filled(HEADINGS, '1\n'), 'too-large'],
  "one animal and a spreadsheet's empty rows": [filled(`${HEADINGS}1,1,0,1,1\n`, ',,,,\n'), undefined],
  'one animal and blank lines': [filled(`${HEADINGS}1,1,0,1,1\n`, '\n'), undefined],
  'one animal and four million empty cells': [filled(`${HEADINGS}1,1,0,1,1`, ','), undefined],
  'empty JSON records': [filled('[', '{},'), 'too-large'],
  'bare JSON words': [filled('[', 'a,'), 'too-large'],
};

/** A map on which the solver searches as long as it ever does: far too little energy, and no tree. */
export const HOPELESS_MAP = {
  game: 'jewels',
  size: 30,
  energy: 40,
  robot: { row: 15, col: 15 },
  items: times(50, (index) => ({ kind: 'red', row: Math.floor(index / 7) * 4, col: (index % 7) * 4 + 1 })),
};

/** The Rescue whose puzzle takes longest to find. */
export const LARGEST_RESCUE = {
  type: 'start-activity',
  activity: 'rescue',
  obstacles: 10,
  epochs: 100,
  orcas: 50,
  seaLions: 200,
  seed: 1,
};

/** An ocean of 100×100 with so many animals, a tenth of them orcas. */
export function largeOcean(animals: number) {
  return randomOcean(seededRandom(1), animals / 10, animals * 0.9, { rows: 100, cols: 100 });
}
