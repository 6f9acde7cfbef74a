import type { JewelsCommand } from './state.ts';

/** The keys of the console game, and `r` to retry. */
export const KEYS: ReadonlyMap<string, JewelsCommand> = new Map([
  ['w', { type: 'move', direction: 'north' }],
  ['s', { type: 'move', direction: 'south' }],
  ['a', { type: 'move', direction: 'west' }],
  ['d', { type: 'move', direction: 'east' }],
  ['g', { type: 'use' }],
  ['r', { type: 'retry' }],
]);
