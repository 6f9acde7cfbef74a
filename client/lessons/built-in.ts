import { msg } from '@lit/localize';
import type { GameName } from '../../shared/games/models.ts';
import type { Step } from '../../shared/room/lesson.ts';

/** A lesson that comes with Gridroom, in the page's language. Its steps load when it is chosen. */
export interface BuiltInLesson {
  readonly game: GameName;
  /** The ages that it suits, from and to. */
  readonly ages: readonly [number, number];
  readonly minutes: number;
  /** Its place in the course on programming, from 1. */
  readonly week?: number;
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
    week: 1,
    ages: [9, 13],
    minutes: 45,
    picture: ['@.T###', 'T..T##', '#T..r#'],
    title: () => msg('First programs'),
    blurb: () => msg('Sequence, repeat and while, in blocks.'),
    steps: async () => (await import('./code.ts')).firstPrograms(),
  },
  {
    game: 'jewels',
    week: 2,
    ages: [11, 16],
    minutes: 45,
    picture: ['@T...T', '.T.T..', '...TTr'],
    title: () => msg('Out of the maze'),
    blurb: () => msg('Choices and turns, on maps that nobody has seen.'),
    steps: async () => (await import('./code.ts')).outOfTheMaze(),
  },
  {
    game: 'jewels',
    week: 3,
    ages: [11, 18],
    minutes: 45,
    picture: ['@....#', '####.#', '####r#'],
    title: () => msg('From blocks to Python'),
    blurb: () => msg('The same programs, typed.'),
    steps: async () => (await import('./python.ts')).fromBlocksToPython(),
  },
  {
    game: 'jewels',
    week: 4,
    ages: [11, 18],
    minutes: 45,
    picture: ['@.....', '..#...', '....r.'],
    title: () => msg('Mending programs'),
    blurb: () => msg('Read an error, and step through the rest.'),
    steps: async () => (await import('./python.ts')).mendingPrograms(),
  },
  {
    game: 'jewels',
    week: 5,
    ages: [11, 18],
    minutes: 45,
    picture: ['.g.r.g', '@.....', '......'],
    title: () => msg('Counting'),
    blurb: () => msg('Variables, and watching them change.'),
    steps: async () => (await import('./python.ts')).counting(),
  },
  {
    game: 'jewels',
    week: 6,
    ages: [12, 18],
    minutes: 45,
    picture: ['#.##.#', '@.....', '##.#r#'],
    title: () => msg('And, or, not'),
    blurb: () => msg('Conditions with two parts.'),
    steps: async () => (await import('./python.ts')).andOrNot(),
  },
  {
    game: 'jewels',
    week: 7,
    ages: [12, 18],
    minutes: 45,
    picture: ['......', '@.#.#r', '......'],
    title: () => msg('New words'),
    blurb: () => msg('Functions of your own.'),
    steps: async () => (await import('./python.ts')).newWords(),
  },
  {
    game: 'jewels',
    week: 8,
    ages: [12, 18],
    minutes: 45,
    picture: ['@....#', '..g..#', '.....#'],
    title: () => msg('In and out'),
    blurb: () => msg('Parameters, and what a function returns.'),
    steps: async () => (await import('./python.ts')).inAndOut(),
  },
  {
    game: 'jewels',
    week: 9,
    ages: [13, 18],
    minutes: 45,
    picture: ['@..#..', '##...r', '###g..'],
    title: () => msg('Lists'),
    blurb: () => msg('Remember a way, and read the map.'),
    steps: async () => (await import('./python.ts')).lists(),
  },
  {
    game: 'jewels',
    week: 10,
    ages: [13, 18],
    minutes: 45,
    picture: ['@.#..g', '#...#.', 'r.#...'],
    title: () => msg('Finding the way'),
    blurb: () => msg('Breadth-first search, in any maze.'),
    steps: async () => (await import('./python.ts')).findingTheWay(),
  },
  {
    game: 'jewels',
    week: 11,
    ages: [13, 18],
    minutes: 45,
    picture: ['@.r.@.', '.T..g@', '@b.@..'],
    title: () => msg('The final in the Arena'),
    blurb: () => msg('Everyone’s program on one map, after the same jewels.'),
    steps: async () => (await import('./python.ts')).theArena(),
  },
];
