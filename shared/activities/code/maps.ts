import type { Jewels } from '../../games/jewels/state.ts';
import { seededRandom, type Random } from '../../random.ts';
import { builtIn } from './built-in.ts';
import type { Code, HiddenMaps } from './model.ts';
import { printedMap } from './printed-map.ts';

/** Where a challenge's maps come from: a built-in family, by its name, or a teacher's lists. */
export type MapSource = string | { readonly maps: readonly string[]; readonly hidden: readonly string[] };

/** A map of a challenge, and the seed that draws it. That of a teacher's map is its place, with the hidden ones last. */
export interface DrawnMap {
  readonly seed: number;
  readonly map: Jewels;
}

const SHOWN_MAPS = 3;
const UNSEEN_MAPS = 50;
/** Python cannot be run on a new map when the host asks, so its page runs it on so many beforehand. */
export const FINALE_MAPS = 3;
/** Enough for all the challenges of four rounds. */
export const KEPT_SETS = 100;
/** A family may have fewer maps than are wanted. */
const DRAWS_FOR_EACH = 8;
const LARGEST_SEED = 2 ** 31 - 1;

/** The maps of one of a round's challenges, with as many of the hidden ones as the caller knows. */
export function sourceOf(
  round: Pick<Code, 'ownChallenges' | 'hiddenMaps'>,
  id: string,
  known: HiddenMaps | undefined = round.hiddenMaps,
): MapSource {
  const own = round.ownChallenges?.[id];
  return own ? { maps: own.maps, hidden: known?.[id] ?? [] } : id;
}

/** The version of a teacher's challenge. A built-in one has none. */
export function versionOf({ ownChallenges }: Pick<Code, 'ownChallenges'>, id: string): number | undefined {
  return ownChallenges?.[id]?.version;
}

/** Names the maps that a challenge has in a round. */
export function mapSetOf({ seed, ownChallenges }: Pick<Code, 'seed' | 'ownChallenges'>, id: string): number {
  return ownChallenges?.[id]?.version ?? seed;
}

/** One map of a built-in challenge's family. */
export function drawMap(name: string, seed: number): DrawnMap {
  return { seed, map: builtIn(name).draw(seededRandom(seed)) };
}

function numbered(maps: readonly string[]): DrawnMap[] {
  return maps.map((text, seed) => ({ seed, map: printedMap(text) }));
}

/** Equal maps give equal keys, whichever seeds have drawn them. */
function keyOf({ map }: DrawnMap): string {
  return map.items.map(({ kind, row, col }) => `${kind}${row},${col}`).join();
}

/** Maps that differ from each other and from the given ones, as far as the family allows. */
function drawDifferent(
  challenge: string,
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
export function shownMaps(source: MapSource, roundSeed: number): DrawnMap[] {
  return typeof source === 'string'
    ? drawDifferent(source, seededRandom(roundSeed, 1), SHOWN_MAPS, [])
    : numbered(source.maps);
}

function drawRoundMaps(challenge: string, roundSeed: number): DrawnMap[] {
  const shown = shownMaps(challenge, roundSeed);
  const shownKeys = new Set(shown.map(keyOf));
  const hard = builtIn(challenge).hardMaps.map((seed) => drawMap(challenge, seed));
  const known = [...shown, ...hard.filter((drawn) => !shownKeys.has(keyOf(drawn)))];
  const missing = SHOWN_MAPS + UNSEEN_MAPS - known.length;
  return [...known, ...drawDifferent(challenge, seededRandom(roundSeed, 2), missing, known)];
}

/** By challenge and round seed, the one that was used last at the end. */
const keptSets = new Map<string, readonly DrawnMap[]>();

/** The maps that every program of a round must clear: the shown ones, the family's hard ones, and then others. */
export function roundMaps(challenge: MapSource, roundSeed: number): readonly DrawnMap[] {
  if (typeof challenge !== 'string') return numbered([...challenge.maps, ...challenge.hidden]);
  const key = `${challenge}/${roundSeed}`;
  const maps = keptSets.get(key) ?? drawRoundMaps(challenge, roundSeed);
  keptSets.delete(key);
  keptSets.set(key, maps);
  const [oldest = key] = keptSets.keys();
  if (keptSets.size > KEPT_SETS) keptSets.delete(oldest);
  return maps;
}

/** The maps of a finale with Python. They are the same in every round, since its routes outlive theirs. A teacher's are shown ones. */
export function finaleMaps(source: MapSource): DrawnMap[] {
  return typeof source === 'string'
    ? drawDifferent(source, seededRandom(0, 3), FINALE_MAPS, [])
    : numbered(source.maps).slice(0, FINALE_MAPS);
}

/** A map for a finale of blocks, which gives away none of the round's unseen ones. Where a family is too small for that, it is at least no shown one. */
export function newFinaleMap(challenge: string, roundSeed: number, seed: number): DrawnMap {
  const random = seededRandom(seed, 3);
  for (const others of [roundMaps(challenge, roundSeed), shownMaps(challenge, roundSeed)]) {
    const [drawn] = drawDifferent(challenge, random, 1, others);
    if (drawn) return drawn;
  }
  return drawMap(challenge, seed);
}

/** The map of a finale. */
export function finaleMap(source: MapSource, seed: number): Jewels {
  return typeof source === 'string' ? drawMap(source, seed).map : printedMap(source.maps[seed] ?? '');
}
