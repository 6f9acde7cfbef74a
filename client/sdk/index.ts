/**
 * Follows a Gridroom room and sends it commands, from Node or from a browser.
 *
 * @module gridroom/client
 */
import type { Board } from '../../shared/games/models.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Role } from '../../shared/room/roles.ts';
import { enter } from './enter.ts';

export type { Board as State, Command, Role };
export type { Arena as ArenaState } from '../../shared/games/arena/state.ts';
export type { Jewels as JewelsState } from '../../shared/games/jewels/state.ts';
export type { Ocean as OceanState } from '../../shared/games/ocean/state.ts';
export type { ErrorCode, Refusal } from '../../shared/refusal.ts';

/** A board that changes: the room's, or a player's own. */
export interface LiveBoard {
  /** Never changed in place, so comparing two with `===` tells whether anything happened. */
  readonly state: Board;
  /** The entry after which `state` stands. */
  readonly seq: number;
  /** Calls back after each change, perhaps once for several entries. Returns the way to stop. */
  subscribe(listener: () => void): () => void;
  /**
   * Resolves once the command is stored and `seq` has reached it. A refusal rejects with an `Error` that has
   * a `code`. Only after `timeout` is it unknown whether the command was applied.
   */
  send(command: Command): Promise<{ seq: number }>;
}

/** A connection to a room. It reconnects by itself until it is closed. */
export interface Room extends LiveBoard {
  readonly role: Role;
  /** The seat that a play link took; `null` for other links. */
  readonly seat: string | null;
  /** Pass it to {@link connect} to come back to the same seat. */
  readonly token: string | undefined;
  /** `stale` means that `state` may be out of date. `closed` is final. */
  readonly status: 'live' | 'stale' | 'closed';
  /** Why the server closed the connection, if it did. */
  readonly error: Refusal | undefined;
  /** This player's board in a running activity that gives everyone their own. */
  readonly ownBoard: LiveBoard | undefined;
  /** Calls back when `status` changes. Returns the way to stop. */
  onStatus(listener: () => void): () => void;
  close(): void;
}

/** Connects through any of a room's links, and resolves with the first state. A play link takes a seat. */
export function connect(link: string, options: { readonly token?: string | undefined } = {}): Promise<Room> {
  return enter(link, options);
}
