import type { Typed } from '../games/game.ts';

/** The kinds of entry that the first release knew. This list never grows. */
const KNOWN_ENTRIES: ReadonlySet<string> = new Set([
  'created',
  'settings',
  'rewound',
  'seated',
  'renamed',
  'removed',
  'readmitted',
  'renewed',
  'driver',
  'ballot',
  'hint',
  'activity-started',
  'activity-finished',
  'activity-shown',
  'activity-dismissed',
  'guessed',
  'epoch',
  'obstacles',
  'robot',
  'level',
]);

/** Whether a client of protocol 1 can follow an entry. One that cannot is sent a snapshot in its place. */
export function isInProtocol1(delta: Typed): boolean {
  return KNOWN_ENTRIES.has(delta.type) && !('start' in delta);
}

/** The first release could read no other entry from a bare string. */
export function hasShorthandInProtocol1({ type }: Typed): boolean {
  return type === 'epoch';
}
