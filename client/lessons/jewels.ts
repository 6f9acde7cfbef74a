import { msg } from '@lit/localize';
import type { Step } from '../../shared/room/lesson.ts';
import { notes } from './notes.ts';

/** A first lesson in Jewel Collector. */
export function fiveSteps(): Step[] {
  const board = { game: 'jewels', preset: 'course', seed: 1 } as const;
  return [
    {
      prompt: msg('The robot has energy for five steps. Where must those steps lead?'),
      notes: notes(
        msg('Which things can the robot reach, and what do they give?'),
        msg('Many head for a red jewel, which is too far.'),
        msg('To energy: the blue jewel at (2, 1) gives 5, and the tree at (1, 4) gives 3 at each use.'),
      ),
      board,
      settings: { frozen: true },
    },
    {
      prompt: msg('Take turns. Each driver has 10 commands or 20 seconds.'),
      notes: notes(
        msg('Have the class call out the energy before each move.'),
        msg('The first drivers run out. Retry the level, and go on.'),
        msg('Stand beside a tree and use it several times. Using costs no energy.'),
      ),
      board,
      settings: { frozen: false, driving: 'rotating' },
    },
    {
      prompt: msg('Now vote on every move. Is the majority a better driver?'),
      notes: notes(
        msg('Was that fewer commands than with turns?'),
        msg('Safe moves, but going back and forth between two plans.'),
        msg('Only if the class agrees on a plan first. A vote picks a move, and not a route.'),
      ),
      board,
      settings: { driving: 'voting' },
    },
    {
      prompt: msg('The solver plays. Read its strategy off the chart. Does it waste commands?'),
      notes: notes(
        msg('Why does the line of energy look like a saw?'),
        msg('Students notice the long stop at the tree.'),
        msg(
          'It fills up at a tree, then collects. Its 43 commands for the first level win, but need not be the fewest.',
        ),
      ),
      board,
      settings: { epochsPerSecond: 2, playing: true },
    },
    {
      prompt: msg('Plan first, then drive. Undo is free.'),
      notes: notes(
        msg('In which order will you take the jewels?'),
        msg('Most finish once, and need a nudge to try for fewer.'),
        msg('The computer takes 28 commands. Matching that earns the full mark.'),
      ),
      activity: { activity: 'race', seed: 8, seconds: 600 },
    },
  ];
}
