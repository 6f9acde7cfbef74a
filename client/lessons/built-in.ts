import { msg } from '@lit/localize';
import type { GameName } from '../../shared/games/models.ts';
import type { Step } from '../../shared/room/lesson.ts';

/** A lesson that comes with Gridroom, in the page's language. Its steps load when it is chosen. */
export interface BuiltInLesson {
  readonly game: GameName;
  /** The ages that it suits, from and to. */
  readonly ages: readonly [number, number];
  readonly minutes: number;
  /** Its picture, in the symbols of the terminal. */
  readonly picture: readonly string[];
  title(): string;
  blurb(): string;
  steps(): Promise<Step[]>;
}

/** The built-in lessons, in the order in which they are offered. */
export const BUILT_IN_LESSONS: readonly BuiltInLesson[] = [
  {
    game: 'ocean',
    ages: [10, 14],
    minutes: 45,
    picture: ['......', '.Os...', '...sO.'],
    title: () => msg('Who gets eaten?'),
    blurb: () => msg('Turn order and wrapping, then Predict and Rescue.'),
    steps: async () => (await import('./ocean.ts')).whoGetsEaten(),
  },
  {
    game: 'ocean',
    ages: [8, 14],
    minutes: 25,
    picture: ['O...s.', '.#.s.s', '....s.'],
    title: () => msg('Guard the herd'),
    blurb: () => msg('Read a hunter’s path, then win or lose as a class.'),
    steps: async () => (await import('./ocean.ts')).guardTheHerd(),
  },
  {
    game: 'ocean',
    ages: [12, 18],
    minutes: 35,
    picture: ['ss.O.s', 'sssOO.', '.sO.ss'],
    title: () => msg('Waves of life'),
    blurb: () => msg('Predict the waves, change one rate, and build a refuge.'),
    steps: async () => (await import('./ocean.ts')).wavesOfLife(),
  },
  {
    game: 'jewels',
    ages: [8, 12],
    minutes: 40,
    picture: ['@...T.', '.b...r', '##..g.'],
    title: () => msg('Five steps of energy'),
    blurb: () => msg('Plan a route, take turns, vote, and Race.'),
    steps: async () => (await import('./jewels.ts')).fiveSteps(),
  },
  {
    game: 'jewels',
    ages: [9, 13],
    minutes: 45,
    picture: ['@.T###', 'T..T##', '#T..r#'],
    title: () => msg('First programs'),
    blurb: () => msg('Sequence, repeat and while, in blocks.'),
    steps: async () => (await import('./code.ts')).firstPrograms(),
  },
  {
    game: 'jewels',
    ages: [11, 16],
    minutes: 45,
    picture: ['@T...T', '.T.T..', '...TTr'],
    title: () => msg('Out of the maze'),
    blurb: () => msg('Choices and turns, on maps that nobody has seen.'),
    steps: async () => (await import('./code.ts')).outOfTheMaze(),
  },
];
