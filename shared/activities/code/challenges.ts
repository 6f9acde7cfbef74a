import type { ChallengeName } from './model.ts';
import type { Statement, Test, Way } from './program.ts';

/** What a challenge offers, and what it takes. */
export interface Challenge {
  /** The blocks that the editor offers. The server judges what a program does, whatever its blocks. */
  readonly blocks: readonly Statement['do'][];
  readonly tests: readonly Test[];
  /** The blocks of a good solution. */
  readonly par: number;
}

const JEWELS_LEFT: Test = { is: 'jewels-left' };
const BESIDE_JEWEL: Test = { is: 'beside', thing: 'jewel' };
const BESIDE_TREE: Test = { is: 'beside', thing: 'tree' };

const andNot = (test: Test): Test[] => [test, { is: 'not', test }];
const looking = (is: 'free' | 'safe', ...ways: Way[]): Test[] => ways.map((direction) => ({ is, direction }));
const energyBelow = (...amounts: number[]): Test[] =>
  amounts.map((amount) => ({ is: 'energy-below', amount }));

const AROUND: Way[] = ['ahead', 'left', 'right'];

/** The twelve challenges. */
export const CHALLENGES: Readonly<Record<ChallengeName, Challenge>> = {
  'first-steps': { blocks: ['move', 'use'], tests: [], par: 4 },
  staircase: { blocks: ['move', 'use', 'repeat'], tests: [], par: 4 },
  corridor: {
    blocks: ['move', 'use', 'while'],
    tests: [...looking('free', 'east'), ...andNot(BESIDE_JEWEL), JEWELS_LEFT],
    par: 3,
  },
  corner: { blocks: ['move', 'use', 'while'], tests: looking('free', 'east', 'south'), par: 5 },
  bends: {
    blocks: ['move', 'use', 'while', 'if'],
    tests: [JEWELS_LEFT, ...looking('free', 'east', 'south')],
    par: 5,
  },
  terraces: { blocks: ['move', 'use', 'repeat', 'while'], tests: looking('free', 'east', 'south'), par: 6 },
  lap: { blocks: ['forward', 'turn', 'use', 'repeat'], tests: [], par: 5 },
  spiral: {
    blocks: ['forward', 'turn', 'use', 'while', 'if'],
    tests: [JEWELS_LEFT, ...looking('free', 'ahead').flatMap(andNot)],
    par: 5,
  },
  maze: {
    blocks: ['forward', 'turn', 'use', 'while', 'if'],
    tests: [JEWELS_LEFT, ...looking('free', ...AROUND).flatMap(andNot)],
    par: 7,
  },
  recharge: {
    blocks: ['forward', 'use', 'while', 'if'],
    tests: [JEWELS_LEFT, BESIDE_TREE, ...energyBelow(3, 6, 12)],
    par: 6,
  },
  radiation: {
    blocks: ['move', 'use', 'while', 'if'],
    tests: [JEWELS_LEFT, ...looking('free', 'east', 'south'), ...looking('safe', 'east', 'south')],
    par: 5,
  },
  expedition: {
    blocks: ['forward', 'turn', 'use', 'repeat', 'while', 'if'],
    tests: [
      JEWELS_LEFT,
      ...looking('safe', ...AROUND).flatMap(andNot),
      BESIDE_JEWEL,
      BESIDE_TREE,
      ...energyBelow(12, 50, 100),
    ],
    par: 9,
  },
};
