import { decideEpoch } from '../../games/ocean/epoch.ts';
import { oceanModel } from '../../games/ocean/model.ts';
import { randomOcean } from '../../games/ocean/presets.ts';
import { landingOf, population, type Ocean } from '../../games/ocean/state.ts';
import { indexOf, type Cell } from '../../grid.ts';
import type { Random } from '../../random.ts';
import type { Rescue } from './model.ts';

/** An ocean, with the two results that a player's stands beside. */
export type Puzzle = Pick<Rescue, 'puzzle' | 'survivors'>;

/** The terms of a rescue. */
export type Terms = Pick<Rescue, 'obstacles' | 'epochs'>;

const LEAD_OVER_NOTHING = 8;
const LEAD_OVER_TRICK = 2;
/** Effort counts the cells and turns that were looked at. Measuring time would make a seed give different puzzles. */
const EFFORT_PER_OCEAN = 4_000_000;
const MOST_OCEANS = 60;
const EFFORT_IN_ALL = 50_000_000;

function adding(ocean: Ocean, cells: readonly Cell[]): Ocean {
  return { ...ocean, obstacles: [...ocean.obstacles, ...cells] };
}

function effortOfRun({ animals, rows, cols }: Ocean, { epochs }: Terms): number {
  return epochs * (animals.length + (rows * cols) / 20);
}

function run(start: Ocean, { epochs }: Terms, watch?: (ocean: Ocean) => void): number {
  let ocean = start;
  for (let epoch = 0; epoch < epochs; epoch++) {
    watch?.(ocean);
    ocean = oceanModel.apply(ocean, decideEpoch(ocean));
  }
  return population(ocean, 'sea-lion');
}

/** The free cells that orcas jump at during a run, the earliest first. */
function orcaTargets(start: Ocean, terms: Terms): Cell[] {
  const seen = new Set([...start.animals, ...start.obstacles].map((thing) => indexOf(start, thing)));
  const targets: Cell[] = [];
  run(start, terms, (ocean) => {
    for (const orca of ocean.animals.filter(({ kind }) => kind === 'orca')) {
      const target = landingOf(ocean, orca);
      if (!seen.has(indexOf(ocean, target))) targets.push(target);
      seen.add(indexOf(ocean, target));
    }
  });
  return targets;
}

/** Places one obstacle after another, each where it saves the most. This is a good try, not the optimum. */
function placeGreedily(
  start: Ocean,
  terms: Terms,
  candidates: (ocean: Ocean) => Cell[],
): { ocean: Ocean; survivors: number } {
  const affordable = Math.max(2, Math.floor(EFFORT_PER_OCEAN / effortOfRun(start, terms) / terms.obstacles));
  let best = { ocean: start, survivors: run(start, terms) };
  for (let placed = 0; placed < terms.obstacles; placed++) {
    const base = best.ocean;
    for (const cell of candidates(base).slice(0, affordable)) {
      const ocean = adding(base, [cell]);
      const survivors = run(ocean, terms);
      if (survivors > best.survivors) best = { ocean, survivors };
    }
    if (best.ocean === base) break;
  }
  return best;
}

/** The result of the easy trick: obstacles only where orcas land with their first jump. */
export function firstJumpTrick(ocean: Ocean, terms: Terms): number {
  return placeGreedily(ocean, terms, (base) => orcaTargets(base, { ...terms, epochs: 1 })).survivors;
}

/** The ocean with the computer's obstacles, and how many survive on it. No entry has them, or players could copy them. */
export function computersTry(puzzle: Ocean, terms: Terms): { ocean: Ocean; survivors: number } {
  return placeGreedily(puzzle, terms, (base) => orcaTargets(base, terms));
}

/** What doing nothing and the computer's try come to on a given ocean. */
export function assess(puzzle: Ocean, terms: Terms): Puzzle {
  const nothing = run(puzzle, terms);
  const computer = computersTry(puzzle, terms).survivors;
  return { puzzle, survivors: { nothing, computer } };
}

/**
 * Draws oceans until one rewards thought: the computer's try beats doing nothing and the easy trick
 * clearly, and still loses someone. On terms that allow no such ocean, it settles for the largest lead.
 */
export function findPuzzle(random: Random, terms: Terms, orcas: number, seaLions: number): Puzzle {
  const lead = ({ survivors }: Puzzle): number => survivors.computer - survivors.nothing;
  let best: Puzzle | undefined;
  for (let drawn = 1; ; drawn++) {
    const found = assess(randomOcean(random, orcas, seaLions), terms);
    const { computer } = found.survivors;
    if (lead(found) >= LEAD_OVER_NOTHING && computer < seaLions) {
      if (computer - firstJumpTrick(found.puzzle, terms) >= LEAD_OVER_TRICK) return found;
    }
    if (!best || lead(found) > lead(best)) best = found;
    const effort = Math.min(
      EFFORT_PER_OCEAN,
      effortOfRun(found.puzzle, terms) * terms.obstacles * orcas * terms.epochs,
    );
    if (drawn >= MOST_OCEANS || drawn * effort >= EFFORT_IN_ALL) return best;
  }
}
