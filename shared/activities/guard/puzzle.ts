import { decideEpoch } from '../../games/ocean/epoch.ts';
import { oceanModel } from '../../games/ocean/model.ts';
import { decideObstacle } from '../../games/ocean/obstacles.ts';
import { randomOcean } from '../../games/ocean/presets.ts';
import { population, type Ocean } from '../../games/ocean/state.ts';
import { sameCell, type Cell } from '../../grid.ts';
import { seededRandom, type Random } from '../../random.ts';
import { cellsToBlock, HERD, ICE_LASTS, ICE_WAIT, WARNING_EPOCHS, warningsOn } from './keeping.ts';
import type { Guard } from './model.ts';

const LEAST = { seaLions: 24, orcas: 8 };
/** A larger class shares the sea lions of this many players. */
const MOST_HERDS = 100;
/** With this much water for each orca, about 30% of the sea lions survive 40 epochs unaided. */
const CELLS_PER_ORCA = 28.6;

/** The share of warnings that the computer's class answers. */
const ATTENTION_PERCENT = 70;
const TRIALS = 8;
/** In standard deviations, how far both ways of playing should lie from the target. */
const CLEAR_MARGIN = 2.2;
const MOST_OCEANS = 30;
/** Effort counts animals' turns. Measuring time would make a seed give different oceans. */
const EFFORT_IN_ALL = 1_000_000;

/** Where each ready player, by their place in the class, puts an iceberg before an epoch. */
type Strategy = (ocean: Ocean, ready: ReadonlySet<number>) => Map<number, Cell>;

function atRandom(random: Random): Strategy {
  return ({ rows, cols }, ready) =>
    new Map(Array.from(ready, (player) => [player, { row: random(0, rows - 1), col: random(0, cols - 1) }]));
}

/** Each player answers most warnings about their own sea lions, and about those that nobody minds. */
function attentively(random: Random, players: number, firstSeaLion: number, epochs: number): Strategy {
  const noticed = new Map<string, boolean>();
  return (ocean, ready) => {
    const taps = new Map<number, Cell>();
    for (const warning of warningsOn(ocean, epochs)) {
      const name = `${warning.prey}@${ocean.epoch + warning.inEpochs}`;
      if (!noticed.has(name)) noticed.set(name, random(1, 100) <= ATTENTION_PERCENT);
      const keeper = Math.floor((warning.prey - firstSeaLion) / HERD);
      const player = [...ready].find((each) => !taps.has(each) && (each === keeper || keeper >= players));
      const [cell] = player !== undefined && noticed.get(name) ? cellsToBlock(ocean, warning) : [];
      if (player !== undefined && cell) taps.set(player, cell);
    }
    return taps;
  };
}

function survivors(
  opening: Ocean,
  players: number,
  { epochs, iceWait }: Pick<Guard, 'epochs' | 'iceWait'>,
  strategy: Strategy,
): number {
  const readyAt = Array<number>(players).fill(0);
  let ocean = opening;
  while (ocean.epoch < epochs) {
    const { epoch, animals } = ocean;
    for (const [player, cell] of strategy(
      ocean,
      new Set(readyAt.flatMap((at, each) => (at <= epoch ? each : []))),
    )) {
      if (animals.some((animal) => sameCell(animal, cell))) continue;
      ocean = oceanModel.apply(ocean, decideObstacle(ocean, cell, true, {}));
      readyAt[player] = epoch + iceWait;
    }
    ocean = oceanModel.apply(ocean, decideEpoch(ocean, ICE_LASTS));
  }
  return population(ocean, 'sea-lion');
}

function trials(play: () => number): { mean: number; spread: number } {
  const results = Array.from({ length: TRIALS }, play);
  const meanOf = (figures: number[]): number => figures.reduce((sum, figure) => sum + figure) / TRIALS;
  const mean = meanOf(results);
  return { mean, spread: Math.max(1, Math.sqrt(meanOf(results.map((result) => (result - mean) ** 2)))) };
}

/**
 * An ocean for a class, and its target. The computer plays it several times by luck and several times attentively, and
 * the target lies between the two. Oceans are drawn until both lie well clear of it.
 */
export function findOcean(
  seed: number,
  classSize: number,
  epochs: number,
  iceWait = ICE_WAIT,
): Pick<Guard, 'opening' | 'target'> {
  const players = Math.min(MOST_HERDS, Math.max(1, classSize));
  const [seaLions, orcas] = [
    Math.max(LEAST.seaLions, players * HERD),
    Math.max(LEAST.orcas, Math.ceil(players / 2)),
  ];
  const side = Math.round(Math.sqrt(orcas * CELLS_PER_ORCA));
  const random = seededRandom(seed);
  let best: { opening: Ocean; target: number; margin: number } | undefined;
  for (let drawn = 1; ; drawn++) {
    const opening = randomOcean(random, orcas, seaLions, { rows: side, cols: side });
    const idle = survivors(opening, players, { epochs, iceWait }, () => new Map());
    const luck = trials(() => survivors(opening, players, { epochs, iceWait }, atRandom(random)));
    const care = trials(() =>
      survivors(opening, players, { epochs, iceWait }, attentively(random, players, orcas + 1, epochs)),
    );
    const floor = Math.max(idle, luck.mean);
    const margin = (care.mean - floor) / (luck.spread + care.spread);
    const target = Math.min(seaLions, Math.max(idle + 1, Math.ceil(floor + margin * luck.spread)));
    if (!best || margin > best.margin) best = { opening, target, margin };
    const effort = drawn * TRIALS * epochs * (seaLions + orcas) * WARNING_EPOCHS;
    if (margin >= CLEAR_MARGIN || drawn >= MOST_OCEANS || effort >= EFFORT_IN_ALL)
      return { opening: best.opening, target: best.target };
  }
}
