import type { BuiltInChallenge } from './challenge.ts';
import { mirror, repair, tally, twice } from './challenges/counting.ts';
import { expedition, radiation, recharge } from './challenges/energy.ts';
import { centre, paces, ponds } from './challenges/functions.ts';
import { echo, harvest } from './challenges/lists.ts';
import { crossing, signpost } from './challenges/logic.ts';
import { bends, corner, corridor, firstSteps, staircase, terraces } from './challenges/loops.ts';
import { grandTour, shortestWay } from './challenges/search.ts';
import { lap, maze, spiral } from './challenges/turning.ts';

/** The built-in challenges by their public names, in the order in which they teach. */
export const CHALLENGES: ReadonlyMap<string, BuiltInChallenge> = new Map(
  Object.entries({
    'first-steps': firstSteps,
    staircase,
    corridor,
    corner,
    bends,
    terraces,
    lap,
    spiral,
    maze,
    recharge,
    radiation,
    expedition,
    repair,
    mirror,
    tally,
    twice,
    crossing,
    signpost,
    ponds,
    paces,
    centre,
    echo,
    harvest,
    'shortest-way': shortestWay,
    'grand-tour': grandTour,
  }),
);

/** The names of them all. */
export const CHALLENGE_NAMES: readonly string[] = [...CHALLENGES.keys()];

/** The names of those that can be solved with blocks. */
export const BLOCK_CHALLENGES: readonly string[] = CHALLENGE_NAMES.filter(
  (name) => CHALLENGES.get(name)?.blocks.length,
);

/** A built-in challenge whose name has been checked. */
export function builtIn(name: string): BuiltInChallenge {
  const challenge = CHALLENGES.get(name);
  if (!challenge) throw new Error(`There is no challenge "${name}".`);
  return challenge;
}
