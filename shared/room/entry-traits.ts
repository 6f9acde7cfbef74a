import type { KindsEntry } from '../activities/models.ts';
import type { Delta, Move } from './state.ts';

/**
 * What follows from an entry, beyond the change that it makes to the room:
 *
 * - `secrets`: a secret was written with it, so other servers read theirs again.
 * - `keys`: somebody's key may no longer open the room, or the same seat.
 * - `names`: the names may be shown differently, or another podium is on show.
 * - `access`: every player may be told something else, and `hosts` the same for the host and the projector alone.
 * - `picture`: the board on show does not follow from the one before.
 */
export type EntryTrait = 'secrets' | 'keys' | 'names' | 'access' | 'hosts' | 'picture';

const TRAITS: Readonly<Record<Exclude<Delta, Move | KindsEntry>['type'], readonly EntryTrait[]>> = {
  created: [],
  settings: [],
  rewound: ['picture'],
  'board-loaded': ['picture'],
  'running-ahead': [],
  extended: ['hosts'],
  obsolete: [],
  retitled: ['secrets', 'access'],
  'lesson-loaded': ['secrets'],
  'lesson-moved': [],
  timed: [],
  exhibit: [],
  playing: [],
  freed: ['secrets', 'keys', 'names'],
  checkpoint: [],
  seated: ['secrets'],
  'seated-many': ['secrets', 'names'],
  'join-requested': ['secrets', 'hosts'],
  'join-answered': ['secrets', 'names', 'hosts'],
  'card-given': ['secrets', 'keys', 'names'],
  renamed: ['secrets', 'names'],
  removed: ['keys', 'names', 'hosts'],
  'removed-many': ['keys', 'names', 'hosts'],
  readmitted: ['keys', 'names', 'hosts'],
  merged: ['keys', 'names', 'hosts'],
  erased: ['secrets', 'keys', 'names', 'hosts'],
  renewed: ['secrets', 'keys', 'access'],
  driver: [],
  ballot: [],
  hint: [],
  'activity-started': ['names', 'access', 'picture'],
  'activity-closed': [],
  'activity-finished': ['names', 'hosts'],
  'activity-shown': [],
  'activity-timed': [],
  'activity-dismissed': ['names', 'access', 'picture'],
  'activity-cancelled': ['access'],
  'activity-reopened': ['names', 'access', 'picture'],
  'activity-counted': [],
  'activity-recalled': ['names', 'access', 'picture'],
};

const TRAITS_BY_TYPE: ReadonlyMap<string, readonly EntryTrait[]> = new Map(Object.entries(TRAITS));

/** Whether an entry has a trait. One of an activity's own may change what the projector shows, and a move has none. */
export function hasTrait(delta: Delta, trait: EntryTrait): boolean {
  return TRAITS_BY_TYPE.get(delta.type)?.includes(trait) ?? (trait === 'hosts' && 'activityId' in delta);
}

/** Whether an entry is a move of the game, as opposed to a rewind or the room's own business. */
export function isBoardDelta(delta: Delta): delta is Move {
  return !TRAITS_BY_TYPE.has(delta.type) && !('activityId' in delta);
}

/** Whether an entry is one of an activity's own. */
export function isKindsEntry(delta: Delta): delta is KindsEntry & { readonly activityId: string } {
  return !TRAITS_BY_TYPE.has(delta.type) && 'activityId' in delta;
}
