import type { WorkAccess } from '../activities/models.ts';
import type { OwnDelta, OwnState } from '../activities/own-board.ts';
import type { ShownLine } from '../activities/wall.ts';
import { modelOf } from '../games/models.ts';
import type { ErrorBody } from '../refusal.ts';
import type { Command } from '../room/commands.ts';
import { isBoardDelta } from '../room/entry-traits.ts';
import type { Actor, Role } from '../room/roles.ts';
import type { Delta, RoomState } from '../room/state.ts';
import type { Addresses } from './addresses.ts';
import type { JoinRequest } from './api.ts';
import type { WallChanges } from './packed-wall.ts';
import type { Patch } from './patch.ts';

/** The protocol that this release speaks. */
export const PROTOCOL = 2;

/** Rises whenever pages, or a client library, that were built before a change would misread a room after it. */
export const REVISION = 3;

/** A command that has a `source` may be so many times as large as another. */
export const SOURCE_FACTOR = 6;

/** What a client gives as socket.io's `auth`. With `seq`, it resumes after that entry. */
export interface Handshake {
  readonly protocol: number;
  /** Given by our own pages and library, which work out a room from all of its entries. */
  readonly revision?: number | undefined;
  readonly room: string;
  readonly key: string;
  readonly seq?: number | undefined;
  /** The `run` under which that seq was given. Under another, entries may have been lost, so a snapshot is sent. */
  readonly run?: string | undefined;
  /** The id of this client's last socket, which the server may not yet know to be dead. */
  readonly replaces?: string | undefined;
}

/** What a viewer may know beyond the log. Each role gets only its own share. */
export interface Access extends Actor, WorkAccess {
  readonly title: string;
  /** Typed names by seat. A player has those of who is online or on the podium, and a spectator none. */
  readonly names: Readonly<Record<string, string>>;
  readonly code?: string;
  /** For the host: the keys to share. */
  readonly keys?: Readonly<Record<Exclude<Role, 'host'>, string>>;
  readonly addresses?: Addresses;
  /** For the host: who asks to come in, if anyone does. */
  readonly joinRequests?: readonly JoinRequest[];
  /** For the host: the room, or a player's share of it, is full or nearly so, and `extend` would help. */
  readonly needsSpace?: true;
}

/** How long a roll call lasts, unless it is repeated. */
export const ROLL_CALL_MS = 5000;

/** Who is connected. Spectators get only the two counts. */
export interface Presence {
  readonly players: number;
  readonly spectators: number;
  readonly online?: readonly string[];
  /** Whether a host is connected. */
  readonly hosted?: boolean;
  /** Set while a host calls the roll, and so would like to hear `seen`. */
  readonly rollCall?: boolean;
  /** Set while a projector is connected. */
  readonly projected?: boolean;
  /** For the host, in a roll call: how many players have confirmed the latest entries. */
  readonly current?: number;
}

/** The most bytes that a command may have. Python comes with its routes on some sixty maps, and so may have more. */
export function bytesAllowed(command: unknown, messageBytes: number): number {
  return command instanceof Object && 'source' in command && 'type' in command && command.type === 'program'
    ? SOURCE_FACTOR * messageBytes
    : messageBytes;
}

/** How many `laterIds` a resend may have. */
export const MOST_LATER_IDS = 20;

/** A command on its way. */
export interface Envelope {
  /** Unique for its author. A resend under the same id gets the first answer. */
  readonly id?: string | undefined;
  /** With a resend, the ids of the commands that were sent after it. It is refused if one of them has been applied. */
  readonly laterIds?: readonly string[] | undefined;
  readonly command: Command;
  /**
   * The id of the activity that is meant. Unless that is open, the command is refused. Where it gives players work of
   * their own, the command goes to the author's. `own` stands for the author's board in the activity on the projector.
   */
  readonly board?: string | undefined;
  /** The server's time after which it must no longer be applied. */
  readonly deadline?: number | undefined;
}

/** What an accepted command is told: the seq of its last entry. */
export interface Receipt {
  readonly seq: number;
  /** Set if the command asked for what was so already. It has made no entry, and `seq` is the latest. */
  readonly unchanged?: true;
}

/** The answer to a command: its receipt, or why not. */
export type Answer = Receipt | { readonly error: ErrorBody };

/** A delta, or the bare string that its game has as shorthand for it. */
export type WireDelta = Delta | string;

/** What follows from who made an own board's entries, which viewers are not told. */
export type AttemptCounts = Pick<OwnState, 'attempts' | 'isTrying'>;

/** What the server sends. */
export interface ServerEvents {
  /** Only the first has the names. */
  access: (access: Omit<Access, 'names'> & Partial<Pick<Access, 'names'>>) => void;
  /** A patch for the names. */
  names: (patch: Patch) => void;
  snapshot: (seq: number, room: RoomState) => void;
  /** The entries from `seq` on. They are one list because socket.io refuses an event of over 100 arguments. */
  delta: (seq: number, deltas: readonly WireDelta[]) => void;
  own: (activityId: string, seq: number, own: OwnState) => void;
  /** The entries of the own board from `seq` on, and the two fields that they do not settle. */
  'own-delta': (activityId: string, seq: number, deltas: readonly OwnDelta[], counts: AttemptCounts) => void;
  /** For open work, what `access` has for the activity on the projector. */
  work: (activityId: string, access: WorkAccess) => void;
  presence: (presence: Presence) => void;
  'wall-changes': (changes: WallChanges) => void;
  /** This seat's own line in the activity on the projector. */
  standing: (activityId: string, line: ShownLine) => void;
  /** The viewer has been told everything. `time` is the room's clock. With nothing to say, `beat` comes every `beatMs`. */
  ready: (server: { time: number; run: string; messageBytes: number; beatMs: number }) => void;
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
  /** Has the players confirm entries for the next {@link ROLL_CALL_MS}. Only a host is heard. */
  'roll-call': () => void;
}

/** A room's latest entries as they go over the wire. */
export function packDeltas({ board, seats }: RoomState, deltas: readonly Delta[]): WireDelta[] {
  // What came before a change of board was not played on this one, and freeing a seat moves the others.
  const lastBoard = deltas.map((delta) => 'board' in delta || delta.type === 'freed').lastIndexOf(true);
  return deltas.map((delta, index) => {
    if (index < lastBoard || !isBoardDelta(delta) || delta.discards || delta.driver) return delta;
    return modelOf(board).shorthand?.pack(delta, board, seats) ?? delta;
  });
}

/** The next entry of this room, as it came over the wire. */
export function unpackDelta({ board, seats }: RoomState, delta: WireDelta): Delta {
  if (typeof delta !== 'string') return delta;
  const { shorthand } = modelOf(board);
  if (!shorthand) throw new Error(`The ${board.game} game has no shorthand.`);
  return shorthand.unpack(delta, board, seats);
}
