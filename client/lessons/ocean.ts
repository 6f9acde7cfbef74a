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

/** A lesson on predator and prey. Every step has the same seed, so that only one thing differs between its runs. */
export function wavesOfLife(): Step[] {
  const board = { game: 'ocean', preset: 'living', seed: 22 } as const;
  const running = { playing: true, epochsPerSecond: 10 };
  return [
    {
      prompt: msg(
        'Sea lions have pups, and orcas starve without a catch. Sketch how their numbers will change.',
      ),
      board,
      settings: { frozen: true, melt: null, budget: null },
    },
    { prompt: msg('Watch the chart. Which wave comes first, and why?'), settings: running },
    {
      prompt: msg('Orcas now last 20 epochs without a catch, and not 10. Is that good for them?'),
      board: { ...board, parameters: { starveAfter: 20 } },
    },
    { prompt: msg('Compare it with the faint lines of the first run.'), settings: running },
    {
      prompt: msg('The first ocean again. Build a refuge of ice for the sea lions, with five blocks each.'),
      board,
      settings: { frozen: false, budget: 5 },
    },
    { prompt: msg('What has the refuge done to the waves?'), settings: { ...running, frozen: true } },
  ];
}
