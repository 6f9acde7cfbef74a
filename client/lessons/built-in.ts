import { msg } from '@lit/localize';
import type { GameName } from '../../shared/games/models.ts';
import type { Step } from '../../shared/room/lesson.ts';

/** A lesson that comes with Gridroom, in the page's language. Its steps load when it is chosen. */
export interface BuiltInLesson {
  readonly game: GameName;
  title(): string;
  blurb(): string;
  steps(): Promise<Step[]>;
}

/** The built-in lessons, in the order in which they are offered. */
export const BUILT_IN_LESSONS: readonly BuiltInLesson[] = [
  {
    game: 'ocean',
    title: () => msg('Who gets eaten?'),
    blurb: () => msg('Turn order and wrapping, then Predict and Rescue.'),
    steps: async () => (await import('./ocean.ts')).whoGetsEaten(),
  },
  {
    game: 'ocean',
    title: () => msg('Guard the herd'),
    blurb: () => msg('Read a hunter’s path, then win or lose as a class.'),
    steps: async () => (await import('./ocean.ts')).guardTheHerd(),
  },
  {
    game: 'ocean',
    title: () => msg('Waves of life'),
    blurb: () => msg('Predict the waves, change one rate, and build a refuge.'),
    steps: async () => (await import('./ocean.ts')).wavesOfLife(),
  },
  {
    game: 'jewels',
    title: () => msg('Five steps of energy'),
    blurb: () => msg('Plan a route, take turns, vote, and Race.'),
    steps: async () => (await import('./jewels.ts')).fiveSteps(),
  },
  {
    game: 'jewels',
    title: () => msg('First programs'),
    blurb: () => msg('Sequence, repeat and while, in blocks.'),
    steps: async () => (await import('./code.ts')).firstPrograms(),
  },
  {
    game: 'jewels',
    title: () => msg('Out of the maze'),
    blurb: () => msg('Choices and turns, on maps that nobody has seen.'),
    steps: async () => (await import('./code.ts')).outOfTheMaze(),
  },
];
