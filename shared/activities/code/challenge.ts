import type { Jewels } from '../../games/jewels/state.ts';
import type { Random } from '../../random.ts';
import type { Statement, Test, Way } from './program.ts';

/** What a student reads of a challenge. */
export interface ChallengeWords {
  readonly title: string;
  readonly goal: string;
  readonly hint: string;
}

/** What a challenge asks and offers, whoever has made it. */
export interface Challenge {
  /** In the page's language, if the challenge is built in. */
  readonly words: () => ChallengeWords;
  /** The blocks that the editor offers. With none it takes Python. The server judges what a program does, whatever its blocks. */
  readonly blocks: readonly Statement['do'][];
  readonly tests: readonly Test[];
  /** The Python with which a student begins. */
  readonly starter?: string | undefined;
  /** The blocks, or the lines, of a good solution. */
  readonly par: number | undefined;
}

/**
 * A challenge that comes with Gridroom. Its reference solution stands beside it, as an export of its own, so that no page
 * loads that.
 */
export interface BuiltInChallenge extends Challenge {
  /** Its family of maps. The robot starts facing east. Maps are stored by seed, so a seed must always draw the same one. */
  readonly draw: (random: Random) => Jewels;
  /**
   * The seeds of the maps that every round includes, so that a program which is nearly right does not pass by luck. A small
   * family has all its layouts here, and a large one those that catch what most others let through.
   */
  readonly hardMaps: readonly number[];
}

/** Every kind of block, in the order in which they are offered. */
export const BLOCK_KINDS = ['move', 'forward', 'turn', 'use', 'repeat', 'while', 'if'] as const;

/** The tests that need no choice. */
export const JEWELS_LEFT: Test = { is: 'jewels-left' };
/** See {@link JEWELS_LEFT}. */
export const BESIDE_JEWEL: Test = { is: 'beside', thing: 'jewel' };
/** See {@link JEWELS_LEFT}. */
export const BESIDE_TREE: Test = { is: 'beside', thing: 'tree' };
/** The ways to look from the robot's heading. */
export const AROUND: readonly Way[] = ['ahead', 'left', 'right'];

/** A test, and its opposite. */
export function andNot(test: Test): Test[] {
  return [test, { is: 'not', test }];
}

/** A test for each of some ways. */
export function looking(is: 'free' | 'safe', ...ways: Way[]): Test[] {
  return ways.map((direction) => ({ is, direction }));
}

/** A test for each of some amounts. */
export function energyBelow(...amounts: number[]): Test[] {
  return amounts.map((amount) => ({ is: 'energy-below', amount }));
}

/** How large a teacher's own challenge may be, and how many challenges a round may list, of them its teacher's own. */
export const OWN_LIMITS = {
  title: 60,
  words: 300,
  maps: 10,
  hidden: 50,
  mapLength: 8000,
  listed: 100,
  inRound: 20,
};
