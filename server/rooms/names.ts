import { LRUCache } from 'lru-cache';
import unhomoglyph from 'unhomoglyph';
import type { Standing } from '../../shared/activities/scores.ts';
import type { Seat } from '../../shared/room/state.ts';
import type { Secrets } from '../log/reducer.ts';

/** What the pages call the host, and what a class might take to mean the same. */
const HOST_WORDS =
  'host conduttore anfitrião teacher prof professor professore professora professoressa docente insegnante';

/** Normalising can make a name many times longer. What follows this much of it tells no two names apart by eye. */
const LONGEST_SKELETON = 200;

const skeletons = new LRUCache<string, { readonly whole: string; readonly words: readonly string[] }>({
  max: 10_000,
  memoMethod(text) {
    const plain = (part: string): string =>
      unhomoglyph(part)
        .normalize('NFKD')
        .slice(0, LONGEST_SKELETON)
        .toLowerCase()
        .replace(/[^\p{L}\p{N} ]/gu, '');
    const words = plain(plain(text.replace(/[\s\p{P}]+/gu, ' ')))
      .replaceAll('i', 'l')
      .split(' ');
    return { whole: words.join(''), words };
  },
});

/** What is left of a text when all that looks alike has been made the same: case, accents, `0` and `O`, `I` and `l`. */
function skeleton(text: string): string {
  return skeletons.memo(text).whole;
}

const HOST_SKELETONS = new Set(HOST_WORDS.split(' ').map(skeleton));

/** Whether a name could pass for the host's, or has no letter or digit by which to know it. */
function misleads(name: string): boolean {
  const { whole, words } = skeletons.memo(name);
  return whole === '' || [whole, ...words].some((word) => HOST_SKELETONS.has(word));
}

/**
 * The names that people have typed, by seat, as others see them. One that could be taken for another player's, or
 * for the host's, is followed by its seat's generated name: "Ana (Koala)". A name on the class list is not, just
 * because someone else has typed it too.
 */
export function shownNames(seats: readonly Seat[], secrets: Secrets): Record<string, string> {
  const typed = seats.filter(({ id }) => secrets.get(`name:${id}`));
  if (typed.length === 0) return {};
  const names: Record<string, string> = {};
  const taken = new Set(
    seats.filter(({ id }) => !secrets.get(`name:${id}`)).map(({ alias }) => skeleton(alias)),
  );
  const plain = new Map<string, Seat>();
  const tellApart = ({ id, alias }: Seat): void => {
    const key = skeleton((names[id] = `${secrets.get(`name:${id}`)} (${alias})`));
    taken.add(key);
    // Someone may have typed just that.
    displace(key);
  };
  const displace = (key: string, by?: Seat): void => {
    const holder = plain.get(key);
    if (holder && (!holder.hasCard || by?.hasCard) && plain.delete(key)) tellApart(holder);
  };
  const isListed = ({ hasCard, removed }: Seat): number => Number(!!hasCard && !removed);
  for (const seat of typed.toSorted((a, b) => isListed(b) - isListed(a))) {
    const name = (names[seat.id] = secrets.get(`name:${seat.id}`) ?? '');
    const key = skeleton(name);
    // The teacher knows the names on their list apart, however alike they look.
    const isListedTwin = isListed(seat) && plain.has(key) && names[plain.get(key)?.id ?? ''] !== name;
    if (isListedTwin) continue;
    if (taken.has(key) || misleads(name)) {
      displace(key, isListed(seat) ? seat : undefined);
      tellApart(seat);
    } else plain.set(key, seat);
    taken.add(key);
  }
  return names;
}

/**
 * The names that a player is told: of those who are online, and of those on the podium of some results. The others
 * count as unnamed, so that typing a name does not show whether it is on the class list.
 */
export function namesForPlayers(
  seats: readonly Seat[],
  secrets: Secrets,
  online: readonly string[],
  standings: readonly Standing[],
): Record<string, string> {
  const known = new Set([...online, ...standings.flatMap(({ seat, onPodium }) => (onPodium ? seat : []))]);
  const names = seats
    .filter(({ id, removed }) => known.has(id) && !removed)
    .map(({ id }) => [`name:${id}`, secrets.get(`name:${id}`) ?? ''] as const);
  return shownNames(seats, new Map(names));
}

/** Whether somebody has typed a name that looks like this one. */
export function isTyped(name: string, secrets: Secrets): boolean {
  const key = skeleton(name);
  return [...secrets].some(([secret, value]) => secret.startsWith('name:') && skeleton(value) === key);
}
