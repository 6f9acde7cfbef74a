import { z } from 'zod';
import { solve } from '../../games/jewels/solver.ts';
import { RULES } from '../../games/jewels/state.ts';
import { hashOf } from '../../hash.ts';
import { Refusal } from '../../refusal.ts';
import { excerpt } from '../../scenario/problems.ts';
import { hasLostCharacters } from '../../scenario/words.ts';
import { between, listOf, text, WORD } from '../../schema.ts';
import { CHALLENGE_NAMES, CHALLENGES } from './built-in.ts';
import { BLOCK_KINDS, OWN_LIMITS } from './challenge.ts';
import type { Code, OwnChallenge, StartCode } from './model.ts';
import { printedMap } from './printed-map.ts';
import { SOURCE } from './program-schema.ts';
import { readMap } from './read-map.ts';

const words = (most: number): z.ZodString =>
  text(most).refine(
    (given) => !hasLostCharacters(given),
    'a letter could not be read. Save the file as UTF-8',
  );
const MAP = z.string('must be a map, as text').max(OWN_LIMITS.mapLength);

const OWN_CHALLENGE = z.strictObject({
  id: WORD.refine((id) => !CHALLENGES.has(id) && !(id in {}), 'this one is taken. Choose another'),
  title: words(OWN_LIMITS.title).min(1, 'give it one'),
  goal: words(OWN_LIMITS.words).optional(),
  hint: words(OWN_LIMITS.words).optional(),
  rules: z.enum(RULES).optional(),
  maps: listOf(MAP, OWN_LIMITS.maps).refine((maps) => maps.length > 0, 'give at least one that is shown'),
  hidden: listOf(MAP, OWN_LIMITS.hidden).optional(),
  blocks: listOf(z.enum(BLOCK_KINDS), BLOCK_KINDS.length).optional(),
  starter: SOURCE.optional(),
  par: between(1, 1000),
});

/** Each map of a challenge, with its name in a message. */
function namedMaps({
  maps,
  hidden = [],
}: Pick<OwnChallenge, 'maps' | 'hidden'>): [name: string, map: string][] {
  const named = (kind: string, list: readonly string[]): [string, string][] =>
    list.map((map, place) => [`${kind} ${place + 1}`, map]);
  return [...named('map', maps), ...named('hidden map', hidden)];
}

function problemsOf(item: unknown): string[] {
  if (typeof item === 'string')
    return CHALLENGES.has(item)
      ? []
      : [`there is no challenge "${excerpt(item)}". Try ${CHALLENGE_NAMES.join(', ')}`];
  const { issues = [] } = OWN_CHALLENGE.safeParse(item).error ?? {};
  return issues.slice(0, 3).map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
}

/** A round's challenges: names, and teachers' own. A name may be repeated, so the list may be longer than that of all names. */
export const CHALLENGE_LIST = listOf(
  z
    .custom<string | OwnChallenge>()
    .superRefine((item, context) => problemsOf(item).forEach((problem) => context.addIssue(problem))),
  OWN_LIMITS.listed,
).refine((list) => list.length > 0, 'give at least one');

/** Why a round's challenges do not go together, or not with its language. */
export function problemOfRound({
  challenges = [],
  language = 'blocks',
}: Pick<StartCode, 'challenges' | 'language'>): string | undefined {
  const ids = challenges.flatMap((item) => (typeof item === 'string' ? [] : item.id));
  const twice = ids.find((id, place) => ids.indexOf(id) < place);
  if (twice) return `challenges: two have the id "${twice}"`;
  if (ids.length > OWN_LIMITS.inRound)
    return `challenges: a round may have ${OWN_LIMITS.inRound} of your own at most`;
  const needsPython = challenges.find(
    (item) => (typeof item === 'string' ? CHALLENGES.get(item) : item)?.blocks?.length === 0,
  );
  if (!needsPython || language !== 'blocks') return undefined;
  return `language: "${typeof needsPython === 'string' ? needsPython : excerpt(needsPython.title)}" has no blocks. Give "python" or "any"`;
}

/** Reading maps is slow, so the schema leaves that to a worker. */
function withMapsRead(given: OwnChallenge): OwnChallenge & { hidden: string[] } {
  const { rules, ...own } = OWN_CHALLENGE.parse(given);
  const read = namedMaps(own).map(([name, map]) => {
    try {
      return readMap(map, rules);
    } catch (cause) {
      if (!(cause instanceof Refusal)) throw cause;
      throw new Refusal(
        'bad-command',
        `challenges: "${excerpt(own.title)}", ${name}: ${cause.message.split('\n')[0]}`,
        { cause },
      );
    }
  });
  return { ...own, maps: read.slice(0, own.maps.length), hidden: read.slice(own.maps.length) };
}

function hopelessMap(own: OwnChallenge): string | undefined {
  return namedMaps(own).find(([, map]) => !solve(printedMap(map)))?.[0];
}

/** A round's own challenges. Refuses one that has a wrong map. */
export function ownIn({ challenges = [] }: StartCode): (OwnChallenge & { hidden: string[] })[] {
  return challenges.flatMap((item) => (typeof item === 'string' ? [] : withMapsRead(item)));
}

/** A sentence for each of a teacher's challenges that the solver cannot win. That does not prove that nobody can. */
export function warningsOfRound(start: StartCode): string[] {
  return ownIn(start).flatMap((own) => {
    const name = hopelessMap(own);
    return name ? `"${excerpt(own.title)}", ${name}: no way to collect every jewel was found.` : [];
  });
}

/** What a round keeps of the teacher's own challenges, if it has any. */
export function prepareOwn(start: StartCode): Pick<Code, 'titles' | 'ownChallenges' | 'hiddenMaps'> {
  const all = ownIn(start);
  const byId = <Value>(valueOf: (own: (typeof all)[number]) => Value): Record<string, Value> =>
    Object.fromEntries(all.map((own) => [own.id, valueOf(own)]));
  if (all.length === 0) return {};
  return {
    titles: byId(({ title }) => title.trim()),
    hiddenMaps: byId(({ hidden }) => hidden),
    ownChallenges: byId((own) => {
      const { id: _id, title: _title, hidden, ...shown } = own;
      const version = hashOf([own.maps, hidden].join('/'));
      return {
        ...shown,
        hiddenCount: hidden.length,
        version,
        ...(hopelessMap(own) && { mayBeHopeless: true as const }),
      };
    }),
  };
}
