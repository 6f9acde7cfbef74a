import { msg } from '@lit/localize';
import { CHALLENGE_NAMES, type ChallengeName } from '../../../shared/activities/code/model.ts';

/** What a student reads of a challenge. */
export interface ChallengeWords {
  readonly title: string;
  readonly goal: string;
  readonly hint: string;
}

const WORDS: Readonly<Record<ChallengeName, () => ChallengeWords>> = {
  'first-steps': () => ({
    title: msg('First steps'),
    goal: msg('Walk up to the jewel, and use it.'),
    hint: msg('Drag blocks under the yellow one. The robot collects a jewel from the cell beside it.'),
  }),
  staircase: () => ({
    title: msg('Staircase'),
    goal: msg('Go down the stairs with few blocks.'),
    hint: msg('Every stair takes the same two moves. Put them inside “repeat”.'),
  }),
  corridor: () => ({
    title: msg('Corridor'),
    goal: msg('Reach the jewel, however far away it is.'),
    hint: msg('You cannot count the steps. Keep moving while the way east is free.'),
  }),
  corner: () => ({
    title: msg('Corner'),
    goal: msg('Go east to the corner, then south to the jewel.'),
    hint: msg('Use one “while” for each stretch, one after the other.'),
  }),
  bends: () => ({
    title: msg('Bends'),
    goal: msg('Follow the path, wherever it bends.'),
    hint: msg('At every step, choose: east if that is free, or else south. Then try “use”.'),
  }),
  terraces: () => ({
    title: msg('Terraces'),
    goal: msg('Collect the jewel on each of three terraces.'),
    hint: msg('Solve one terrace: east to the jewel, use, then south. Put all that inside “repeat”.'),
  }),
  lap: () => ({
    title: msg('Lap'),
    goal: msg('Drive around the square, and collect four jewels.'),
    hint: msg('Each side is the same: four steps forward, use, and a turn.'),
  }),
  spiral: () => ({
    title: msg('Spiral'),
    goal: msg('Wind your way in to the jewel.'),
    hint: msg('Go forward if you can, or else turn right. Try “use” every time.'),
  }),
  maze: () => ({
    title: msg('Maze'),
    goal: msg('Find the jewel in any maze.'),
    hint: msg(
      'Keep a wall on your right: turn right if you can, turn left while you are blocked, then go forward and try “use”.',
    ),
  }),
  recharge: () => ({
    title: msg('Recharge'),
    goal: msg('Reach the jewel before your energy runs out.'),
    hint: msg('Each “use” beside a tree gives 3 energy. Stay there until you have enough.'),
  }),
  radiation: () => ({
    title: msg('Radiation'),
    goal: msg('Reach the jewel, and keep away from radiation.'),
    hint: msg(
      'A free cell beside radiation costs 10 more energy. Ask whether the way is safe, and try “use” after every step.',
    ),
  }),
  expedition: () => ({
    title: msg('Expedition'),
    goal: msg('Collect three jewels in a dangerous maze, your own way.'),
    hint: msg(
      'Fill up at the tree first. Then follow a wall, treat what is not safe as a wall, and try “use” after every step.',
    ),
  }),
};

/** A challenge's words, in the page's language. */
export function challengeWords(name: ChallengeName): ChallengeWords {
  return WORDS[name]();
}

/** A challenge's title after its number among all twelve. */
export function numberedTitle(name: ChallengeName): string {
  return `${CHALLENGE_NAMES.indexOf(name) + 1}. ${challengeWords(name).title}`;
}

/** Whether a word from the server names a challenge that this page knows. */
export function isChallengeName(name: string): name is ChallengeName {
  return CHALLENGE_NAMES.some((known) => known === name);
}

/** The numbers of some challenges, with runs shortened: "1–3, 7". */
export function challengeNumbers(names: readonly string[]): string {
  const runs: { from: number; to: number }[] = [];
  for (const [index, name] of CHALLENGE_NAMES.entries()) {
    if (!names.includes(name)) continue;
    const last = runs.at(-1);
    if (last?.to === index) last.to++;
    else runs.push({ from: index + 1, to: index + 1 });
  }
  return runs.map(({ from, to }) => (from === to ? from : `${from}–${to}`)).join(', ');
}
