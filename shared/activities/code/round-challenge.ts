import { DIRECTIONS } from '../../games/jewels/state.ts';
import { builtIn } from './built-in.ts';
import {
  andNot,
  AROUND,
  BESIDE_JEWEL,
  BESIDE_TREE,
  BLOCK_KINDS,
  energyBelow,
  JEWELS_LEFT,
  looking,
  type Challenge,
} from './challenge.ts';
import type { Code, OwnChallenge } from './model.ts';
import type { Draft } from './solution.ts';

/** A teacher's challenge, with the tests that go with its blocks and its maps. */
export function ownChallenge({
  title,
  goal = '',
  hint = '',
  maps,
  blocks = BLOCK_KINDS,
  starter,
  par,
}: Omit<OwnChallenge, 'id'>): Challenge {
  const ways = [
    ...(blocks.includes('move') ? DIRECTIONS : []),
    ...(blocks.includes('forward') ? AROUND : []),
  ];
  const withEnergy = [...looking('safe', ...ways).flatMap(andNot), BESIDE_TREE, ...energyBelow(3, 6, 12, 50)];
  const tests = [
    JEWELS_LEFT,
    ...andNot(BESIDE_JEWEL),
    ...looking('free', ...ways).flatMap(andNot),
    ...(maps.some((map) => map.includes('Energy')) ? withEnergy : []),
  ];
  return { words: () => ({ title, goal, hint }), blocks, tests, starter, par };
}

/** One of a round's challenges. */
export function challengeIn(
  { ownChallenges, titles }: Pick<Code, 'ownChallenges' | 'titles'>,
  id: string,
): Challenge {
  const own = ownChallenges?.[id];
  return own ? ownChallenge({ ...own, title: titles?.[id] ?? id }) : builtIn(id);
}

/** The languages in which a challenge of a round may be solved, the one that a student begins with first. */
export function languagesOf(round: Code, id: string): ('blocks' | 'python')[] {
  if (round.language === 'blocks') return ['blocks'];
  return round.language === 'python' || challengeIn(round, id).blocks.length === 0
    ? ['python']
    : ['blocks', 'python'];
}

/** Whether it is a draft's Python that runs in a round, and not its blocks. */
export function isPython(round: Code, id: string, draft: Pick<Draft, 'language'> | undefined): boolean {
  const languages = languagesOf(round, id);
  return languages.length > 1 ? draft?.language === 'python' : languages[0] === 'python';
}
