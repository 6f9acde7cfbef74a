import { msg } from '@lit/localize';
import type { Step } from '../../shared/room/lesson.ts';

/** A first lesson in Jewel Collector. */
export function fiveSteps(): Step[] {
  const board = { game: 'jewels', preset: 'course', seed: 1 } as const;
  return [
    {
      prompt: msg('The robot has energy for five steps. Where must those steps lead?'),
      board,
      settings: { frozen: true },
    },
    {
      prompt: msg('Take turns. Each driver has 10 commands or 20 seconds.'),
      board,
      settings: { frozen: false, driving: 'rotating' },
    },
    {
      prompt: msg('Now vote on every move. Is the majority a better driver?'),
      board,
      settings: { driving: 'voting' },
    },
    {
      prompt: msg('The solver plays. Read its strategy off the chart. Does it waste commands?'),
      board,
      settings: { epochsPerSecond: 2, playing: true },
    },
    {
      prompt: msg('Plan first, then drive. Undo is free.'),
      activity: { activity: 'race', seed: 8, seconds: 600 },
    },
  ];
}
