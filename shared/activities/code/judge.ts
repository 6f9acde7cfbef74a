import { LETTERS, type Jewels } from '../../games/jewels/state.ts';
import { jewelsTerminal } from '../../games/jewels/terminal.ts';
import { seededRandom, type Random } from '../../random.ts';
import { HARD_MAPS } from './hard-maps.ts';
import { runProgram } from './interpreter.ts';
import { FAMILIES } from './maps.ts';
import type { ChallengeName, CodeFinale } from './model.ts';
import type { Program } from './program.ts';
import type { Failure } from './solution.ts';

/** A map of a challenge, and the seed that draws it. */
export interface DrawnMap {
  readonly seed: number;
  readonly map: Jewels;
}

const SHOWN_MAPS = 3;
const UNSEEN_MAPS = 50;
/** Enough for all the challenges of four rounds. */
const KEPT_SETS = 48;
/** A family may have fewer maps than are wanted. */
const DRAWS_FOR_EACH = 8;
const LARGEST_SEED = 2 ** 31 - 1;
/** A robot that wanders further than this is not followed to its end in a finale. */
const LONGEST_ROUTE = 200;

/** One map of a challenge's family. */
export function drawMap(challenge: ChallengeName, seed: number): DrawnMap {
  return { seed, map: FAMILIES[challenge](seededRandom(seed)) };
}

/** Equal maps give equal keys, whichever seeds have drawn them. */
function keyOf({ map }: DrawnMap): string {
  return map.items.map(({ kind, row, col }) => `${kind}${row},${col}`).join();
}

/** Maps that differ from each other and from the given ones, as far as the family allows. */
function drawDifferent(
  challenge: ChallengeName,
  random: Random,
  count: number,
  others: readonly DrawnMap[],
): DrawnMap[] {
  const seen = new Set(others.map(keyOf));
  const maps: DrawnMap[] = [];
  for (let draws = 0; maps.length < count && draws < count * DRAWS_FOR_EACH; draws++) {
    const drawn = drawMap(challenge, random(0, LARGEST_SEED));
    const key = keyOf(drawn);
    if (!seen.has(key)) maps.push(drawn);
    seen.add(key);
  }
  return maps;
}

/** The maps that every player of a round is shown. */
export function shownMaps(challenge: ChallengeName, roundSeed: number): DrawnMap[] {
  return drawDifferent(challenge, seededRandom(roundSeed, 1), SHOWN_MAPS, []);
}

function drawRoundMaps(challenge: ChallengeName, roundSeed: number): DrawnMap[] {
  const shown = shownMaps(challenge, roundSeed);
  const shownKeys = new Set(shown.map(keyOf));
  const hard = HARD_MAPS[challenge].map((seed) => drawMap(challenge, seed));
  const known = [...shown, ...hard.filter((drawn) => !shownKeys.has(keyOf(drawn)))];
  const missing = SHOWN_MAPS + UNSEEN_MAPS - known.length;
  return [...known, ...drawDifferent(challenge, seededRandom(roundSeed, 2), missing, known)];
}

/** By challenge and round seed, the one that was used last at the end. */
const keptSets = new Map<string, readonly DrawnMap[]>();

/** The maps that every program of a round must clear: the shown ones, the family's hard ones, and then others. */
export function roundMaps(challenge: ChallengeName, roundSeed: number): readonly DrawnMap[] {
  const key = `${challenge}/${roundSeed}`;
  const maps = keptSets.get(key) ?? drawRoundMaps(challenge, roundSeed);
  keptSets.delete(key);
  keptSets.set(key, maps);
  const [oldest = key] = keptSets.keys();
  if (keptSets.size > KEPT_SETS) keptSets.delete(oldest);
  return maps;
}

/** All that a verdict depends on. */
export interface Submission {
  readonly challenge: ChallengeName;
  readonly program: Program;
  readonly roundSeed: number;
}

/** The first of the round's maps on which a program fails, or `null` if it clears them all. */
export function judge({ challenge, program, roundSeed }: Submission): Failure | null {
  for (const { seed, map } of roundMaps(challenge, roundSeed)) {
    const ending = runProgram(program, map);
    if (ending !== 'won') return { ending, seed, map: jewelsTerminal.text(map) };
  }
  return null;
}

/** Everyone's programs for one challenge, by seat. */
export interface Entries {
  readonly challenge: ChallengeName;
  readonly programs: readonly (readonly [seat: string, program: Program])[];
  readonly roundSeed: number;
}

/** A map that gives away none of the round's unseen ones, or where the family is too small for that, one that is not shown. */
function finaleMap(challenge: ChallengeName, roundSeed: number, randomSeed: number): DrawnMap {
  const random = seededRandom(randomSeed, 3);
  const otherThan = (maps: readonly DrawnMap[]): DrawnMap | undefined =>
    drawDifferent(challenge, random, 1, maps)[0];
  return (
    otherThan(roundMaps(challenge, roundSeed)) ??
    otherThan(shownMaps(challenge, roundSeed)) ??
    drawMap(challenge, randomSeed)
  );
}

/** Runs all programs on one new map. The quickest winners come first. */
export function runFinale({ challenge, programs, roundSeed }: Entries, randomSeed: number): CodeFinale {
  const { seed, map } = finaleMap(challenge, roundSeed, randomSeed);
  const runs = programs.map(([seat, program]) => {
    let route = '';
    const ending = runProgram(program, map, ({ moved, taken }) => {
      if (moved) route += LETTERS[moved];
      else if (taken.length > 0) route += LETTERS.use;
    });
    const wasRefused = ending === 'occupied' || ending === 'out-of-bounds';
    return {
      seat,
      route: (wasRefused ? route.slice(0, -1) : route).slice(0, LONGEST_ROUTE),
      wins: ending === 'won',
    };
  });
  runs.sort((a, b) => Number(b.wins) - Number(a.wins) || (a.wins ? a.route.length - b.route.length : 0));
  return { challenge, seed, runs };
}
