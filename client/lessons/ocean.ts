import { msg } from '@lit/localize';
import type { Step } from '../../shared/room/lesson.ts';

/** A first lesson in the ocean. */
export function whoGetsEaten(): Step[] {
  const predict = (epochs: number, prompt: string): Step => ({
    prompt,
    activity: { activity: 'predict', epochs },
  });
  return [
    {
      prompt: msg(
        'Animals take their turns row by row, from left to right. Who is eaten in the first epoch?',
      ),
      board: { game: 'ocean', preset: 'tiny' },
      settings: { frozen: true, melt: null, budget: null },
    },
    {
      prompt: msg('Tap the sea lion at (5, 5). Where does its jump end, and which sum tells you?'),
      board: { game: 'ocean', preset: 'tiny' },
      settings: { frozen: false },
    },
    {
      prompt: msg('Tap the water to place ice, and save the sea lions. What happens to the ocean?'),
      board: { game: 'ocean', preset: 'default' },
      settings: { frozen: false, epochsPerSecond: 1, playing: true },
    },
    {
      prompt: msg('Now ice melts, and each of you has three blocks. Where do they help most?'),
      board: { game: 'ocean', preset: 'default' },
      settings: { melt: 10, budget: 3, playing: true },
    },
    {
      ...predict(1, msg('One jump. Add it to the row and to the column.')),
      board: { game: 'ocean', seed: 7 },
      settings: { melt: null, budget: null },
    },
    predict(3, msg('Three jumps. Watch the edges.')),
    predict(5, msg('Five jumps. Will anything be in the way?')),
    {
      prompt: msg('Try an idea, run it, and change one thing.'),
      activity: { activity: 'rescue', seed: 3, seconds: 600 },
    },
  ];
}

/** A lesson around Guard. */
export function guardTheHerd(): Step[] {
  return [
    {
      prompt: msg('Tap an orca to see its jump. Where would one iceberg stop it?'),
      board: { game: 'ocean', preset: 'tiny' },
      settings: { frozen: false, melt: 2, budget: 1 },
    },
    {
      prompt: msg('Follow a hunter for three jumps.'),
      board: { game: 'ocean', seed: 7 },
      activity: { activity: 'predict', animal: 1, epochs: 3 },
    },
    {
      prompt: msg('A short, slow practice. Find your sea lions, and wait for a warning.'),
      activity: { activity: 'guard', epochs: 12, epochsPerSecond: 0.125 },
    },
    { prompt: msg('Your next iceberg takes four epochs. When is it worth waiting?') },
    { prompt: msg('Now for real. You win or lose together.'), activity: { activity: 'guard' } },
    { prompt: msg('Once more, twice as fast.'), activity: { activity: 'guard', epochsPerSecond: 0.5 } },
  ];
}
