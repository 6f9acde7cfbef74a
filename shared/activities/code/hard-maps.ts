import type { ChallengeName } from './model.ts';

/**
 * The seeds of the maps that every round includes, so that a program which is nearly right does not pass by luck.
 * A small family has all its layouts here. A large one has the maps that catch what most others let through.
 */
export const HARD_MAPS: Readonly<Record<ChallengeName, readonly number[]>> = {
  // In these three, only the scenery varies.
  'first-steps': [],
  staircase: [],
  lap: [],
  // Every distance to the jewel.
  corridor: [0, 1, 2, 3, 4, 5, 7, 11, 14, 20],
  // Every pair of lengths.
  corner: [
    0, 1, 2, 3, 5, 7, 8, 11, 13, 14, 15, 17, 18, 20, 23, 24, 26, 27, 31, 32, 39, 45, 55, 64, 74, 76, 83, 87,
    97, 126,
  ],
  // Every spacing of the trees.
  recharge: [0, 1, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 24, 26, 27, 31, 32, 43, 52, 123],
  // The rest catch a program that counts bends or steps in place of looking, or is one slip away from a solution.
  bends: [0, 7, 67, 89],
  terraces: [0, 135, 148],
  spiral: [1, 2, 3, 12, 27, 55, 576],
  maze: [7, 10, 59, 181, 563],
  radiation: [1, 5, 6, 41],
  expedition: [8, 21, 68, 403, 842],
};
