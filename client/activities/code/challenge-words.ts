import { CHALLENGE_NAMES, CHALLENGES } from '../../../shared/activities/code/built-in.ts';

type Titles = Readonly<Record<string, string>> | undefined;

/** A built-in challenge's title after its number among them all, or that of a teacher's own. */
export function numberedTitle(name: string, titles?: Titles): string {
  const title = CHALLENGES.get(name)?.words().title;
  return title ? `${CHALLENGE_NAMES.indexOf(name) + 1}. ${title}` : (titles?.[name] ?? name);
}

/** The numbers of some challenges with runs shortened, and then the titles of a teacher's own: "1–3, 7, The bridge". */
export function challengeNumbers(names: readonly string[], titles: Titles = {}): string {
  const runs: { from: number; to: number }[] = [];
  for (const [index, name] of CHALLENGE_NAMES.entries()) {
    if (!names.includes(name)) continue;
    const last = runs.at(-1);
    if (last?.to === index) last.to++;
    else runs.push({ from: index + 1, to: index + 1 });
  }
  return [
    ...runs.map(({ from, to }) => (from === to ? from : `${from}–${to}`)),
    ...Object.values(titles),
  ].join(', ');
}
