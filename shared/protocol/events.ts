import type { PrivateFields } from '../activities/models.ts';
import type { OwnState } from '../activities/own-board.ts';
import type { Wall } from '../activities/wall.ts';
import { modelOf, type Board } from '../games/models.ts';
import type { ErrorBody } from '../refusal.ts';
import type { Command } from '../room/commands.ts';
import type { Actor, Role } from '../room/roles.ts';
import { isBoardDelta, type Delta, type RoomState } from '../room/state.ts';
import type { Addresses } from './addresses.ts';

/** The protocol that this release speaks. */
export const PROTOCOL = 2;

/** Every released protocol stays served. */
export const PROTOCOLS = [1, PROTOCOL] as const;

/** The number of a protocol that is served. */
export type Protocol = (typeof PROTOCOLS)[number];

/** A server with nothing to say sends `beat` about this often. */
export const BEAT_MS = 2000;

/** What a client gives as socket.io's `auth`. With `seq`, it resumes after that entry. */
export interface Handshake {
  readonly protocol: number;
  readonly room: string;
  readonly key: string;
  readonly seq?: number | undefined;
  /** The `run` under which that seq was given. Under another, entries may have been lost, so a snapshot is sent. */
  readonly run?: string | undefined;
  /** The id of this client's last socket, which the server may not yet know to be dead. */
  readonly replaces?: string | undefined;
}

/** What a viewer may know beyond the log. Each role gets only its own share. */
export interface Access extends Actor, PrivateFields {
  readonly title: string;
  /** Typed names by seat. Empty for spectators. */
  readonly names: Readonly<Record<string, string>>;
  readonly code?: string;
  /** For the host: the keys to share. */
  readonly keys?: Readonly<Record<Exclude<Role, 'host'>, string>>;
  readonly addresses?: Addresses;
}

/** Who is connected. Spectators get only the two counts. */
export interface Presence {
  readonly players: number;
  readonly spectators: number;
  readonly online?: readonly string[];
  /** Whether a host is connected, and so would like to hear `seen`. */
  readonly hosted?: boolean;
  /** For the host: how many players have confirmed the latest entries. */
  readonly current?: number;
}

/** A command on its way. */
export interface Envelope {
  /** Unique for its author. A resend under the same id gets the first answer. */
  readonly id?: string | undefined;
  readonly command: Command;
  /** Sends it to the author's own board. The value is `own`, or the id of the activity that is meant. */
  readonly board?: string | undefined;
  /** The server's time after which it must no longer be applied. */
  readonly deadline?: number | undefined;
}

/** The answer to a command: the seq of its last entry, or why not. */
export type Answer = { readonly seq: number } | { readonly error: ErrorBody };

/** A delta, or the bare string that its game has as shorthand for it. */
export type WireDelta = Delta | string;

/** What the server sends. */
export interface ServerEvents {
  access: (access: Access) => void;
  snapshot: (seq: number, room: RoomState) => void;
  /** The entries from `seq` on. They are one list because socket.io refuses an event of over 100 arguments. */
  delta: (seq: number, deltas: readonly WireDelta[]) => void;
  own: (activityId: string, seq: number, own: OwnState) => void;
  presence: (presence: Presence) => void;
  wall: (wall: Wall) => void;
  /** The viewer has been told everything. `time` is the room's clock. */
  ready: (server: { time: number; run: string; messageBytes: number }) => void;
  /** `isCurrent` is false while the server cannot reach its database, and so cannot vouch for `seq`. */
  beat: (seq: number, isCurrent: boolean) => void;
  /** The refusal of an event that came without a callback. */
  refused: (error: ErrorBody) => void;
  /** The viewer is being cut off, and should not come back with this key. */
  bye: (error: ErrorBody) => void;
}

/** What a client sends. */
export interface ClientEvents {
  command: (envelope: Envelope, answer: (answer: Answer) => void) => void;
  /** Asks for a snapshot. */
  resync: () => void;
  /** Confirms an entry, so that the host can see who is current. */
  seen: (seq: number) => void;
}

/** A delta as it goes over the wire for this board. */
export function packDelta(board: Board, delta: Delta): WireDelta {
  return (isBoardDelta(delta) ? modelOf(board).shorthand?.pack(delta) : undefined) ?? delta;
}

/** The delta that came over the wire for this board. */
export function unpackDelta(board: Board, delta: WireDelta): Delta {
  if (typeof delta !== 'string') return delta;
  const { shorthand } = modelOf(board);
  if (!shorthand) throw new Error(`The ${board.game} game has no shorthand.`);
  return shorthand.unpack(delta);
}
