import { LETTERS, type Jewels } from '../../games/jewels/state.ts';
import { jewelsTerminal } from '../../games/jewels/terminal.ts';
import { seededRandom, type Random } from '../../random.ts';
import { runProgram } from './interpreter.ts';
import { FAMILIES } from './maps.ts';
import type { ChallengeName, Failure, CodeFinale } from './model.ts';
import type { Program } from './program.ts';

/** A map of a challenge, and the seed that draws it. */
export interface DrawnMap {
  readonly seed: number;
  readonly map: Jewels;
}

const SHOWN_MAPS = 3;
const UNSEEN_MAPS = 12;
/** A family may have fewer maps than are wanted. */
const DRAWS_FOR_EACH = 8;
const LARGEST_SEED = 2 ** 31 - 1;
/** A robot that wanders further than this is not followed to its end in a finale. */
const LONGEST_ROUTE = 200;

/** One map of a challenge's family. */
export function drawMap(challenge: ChallengeName, seed: number): DrawnMap {
  return { seed, map: FAMILIES[challenge](seededRandom(seed)) };
}

/** Maps that differ from each other and from the given ones, as far as the family allows. */
function drawDifferent(
  challenge: ChallengeName,
  random: Random,
  count: number,
  others: readonly DrawnMap[],
): DrawnMap[] {
  const keyOf = ({ map }: DrawnMap): string =>
    map.items.map(({ kind, row, col }) => `${kind}${row},${col}`).join();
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

/** Maps that nobody has been shown. They are never stored, and each judgement draws its own. */
export function unseenMaps(challenge: ChallengeName, roundSeed: number, randomSeed: number): DrawnMap[] {
  return drawDifferent(challenge, seededRandom(randomSeed, 2), UNSEEN_MAPS, shownMaps(challenge, roundSeed));
}

/** What is to be judged. The map on which the last program failed has been shown since, and so counts too. */
export interface Submission {
  readonly challenge: ChallengeName;
  readonly program: Program;
  readonly roundSeed: number;
  readonly lastFailure: number | undefined;
}

/** The first map on which a program fails, or `null` if it clears them all. */
export function judge(
  { challenge, program, roundSeed, lastFailure }: Submission,
  randomSeed: number,
): Failure | null {
  const firstFailure = (maps: readonly DrawnMap[]): Failure | undefined => {
    for (const { seed, map } of maps) {
      const ending = runProgram(program, map);
      if (ending !== 'won') return { ending, seed, map: jewelsTerminal.text(map) };
    }
    return undefined;
  };
  return (
    firstFailure(shownMaps(challenge, roundSeed)) ??
    firstFailure(lastFailure === undefined ? [] : [drawMap(challenge, lastFailure)]) ??
    firstFailure(unseenMaps(challenge, roundSeed, randomSeed)) ??
    null
  );
}

/** Everyone's programs for one challenge, by seat. */
export interface Entries {
  readonly challenge: ChallengeName;
  readonly programs: readonly (readonly [seat: string, program: Program])[];
  readonly roundSeed: number;
}

/** Runs all programs on one new map. The quickest winners come first. */
export function runFinale({ challenge, programs, roundSeed }: Entries, randomSeed: number): CodeFinale {
  const { seed, map } = unseenMaps(challenge, roundSeed, randomSeed)[0] ?? drawMap(challenge, randomSeed);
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
