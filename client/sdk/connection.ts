import type { WorkAccess } from '../../shared/activities/models.ts';
import { hasPuzzle } from '../../shared/activities/own-board.ts';
import type { ShownLine, Wall } from '../../shared/activities/wall.ts';
import { isGameCommand, type Board } from '../../shared/games/models.ts';
import {
  bytesAllowed,
  PROTOCOL,
  REVISION,
  type Access,
  type Envelope,
  type Presence,
  type Receipt,
} from '../../shared/protocol/events.ts';
import { patched } from '../../shared/protocol/patch.ts';
import { Refusal, type ErrorBody, type ErrorCode } from '../../shared/refusal.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Role } from '../../shared/room/roles.ts';
import { openActivities, runningActivity, type RoomState } from '../../shared/room/state.ts';
import { Channel } from './channel.ts';
import type { RoomSocket } from './dialer.ts';
import { refusalFrom } from './http.ts';
import type { Link } from './link.ts';
import { Outbox, type OutboxOptions } from './outbox.ts';
import { OwnBoard } from './own-board.ts';
import { Replica } from './replica.ts';
import { Signal } from './signal.ts';
import { WallReplica } from './wall-replica.ts';

const FIRST_STATE_MS = 10_000;
const CONFIRM_EVERY_MS = 1000;
/** Reasons to be turned away that may not hold a moment later. */
const TEMPORARY: readonly ErrorCode[] = ['unavailable', 'internal', 'timeout', 'rate-limited'];

/** Everything that one key may know of a room, kept current. Programs see it as the narrower `Room`. */
export class Connection {
  readonly replica = new Replica();
  /** After anything at all has changed. */
  readonly updated = new Signal();
  access: Access = { role: 'watch', seat: null, title: '', names: {} };
  presence: Presence = { players: 0, spectators: 0 };
  /** This seat's boards in the activities that are open, by their ids. */
  readonly ownBoards = new Map<string, OwnBoard>();
  /** What it has been told of its other open work. */
  readonly openWork = new Map<string, WorkAccess>();
  status: 'live' | 'stale' | 'closed' = 'stale';
  error: Refusal | undefined;

  readonly #wall = new WallReplica();
  readonly #changed = new Signal();
  readonly #statusChanged = new Signal();
  readonly #channel: Channel;
  readonly #outbox: Outbox;
  #server: { run?: string; clockAhead: number; messageBytes: number } = {
    clockAhead: 0,
    messageBytes: Infinity,
  };
  /** Whether we hold every entry that the server has, and whether the server holds every entry there is. */
  #inSync = { ours: true, servers: true };
  #standing: { readonly activityId: string; readonly line: ShownLine } | undefined;
  #lastRefusal: ErrorBody | undefined;
  #confirming: ReturnType<typeof setTimeout> | undefined;

  private constructor(
    readonly link: Link,
    { resendForMs }: OutboxOptions,
  ) {
    const { address, room, key } = link;
    const resume = (): number | undefined => (this.#inSync.ours && this.seq >= 0 ? this.seq : undefined);
    this.#channel = new Channel(
      address,
      () => ({ protocol: PROTOCOL, revision: REVISION, room, key, seq: resume(), run: this.#server.run }),
      {
        connected: (socket) => this.#listen(socket),
        lost: () => this.#refresh(),
        refused: (error) => this.#onRefusal(error),
      },
    );
    this.#outbox = new Outbox(
      {
        emit: (envelope, answered) => this.#channel.ready?.emit('command', envelope, answered),
        seq: () => this.seq,
        serverTime: () => this.serverTime,
      },
      resendForMs,
    );
  }

  /** Resolves with the first state, or rejects with the reason why there will be none. */
  static open(link: Link, options: OutboxOptions = {}): Promise<Connection> {
    const connection = new Connection(link, options);
    const offline: ErrorBody = { code: 'offline', message: `The server at ${link.address} does not answer.` };
    const timer = setTimeout(() => connection.#end(connection.#lastRefusal ?? offline), FIRST_STATE_MS);
    return new Promise((resolve, reject) => {
      const stop = connection.onStatus(() => {
        stop();
        clearTimeout(timer);
        if (connection.error) reject(connection.error);
        else resolve(connection);
      });
    });
  }

  get room(): RoomState {
    return this.replica.room;
  }

  get state(): Board {
    return this.room.board;
  }

  get seq(): number {
    return this.replica.seq;
  }

  /** This seat's board in the activity on the projector. */
  get ownBoard(): OwnBoard | undefined {
    return this.seq < 0 ? undefined : this.ownBoards.get(this.room.onScreen ?? '');
  }

  get wall(): Wall | undefined {
    return this.#wall.in(this.room);
  }

  /** This seat's own line in the activity on the projector. */
  get standing(): ShownLine | undefined {
    return this.#standing?.activityId === this.room.onScreen ? this.#standing?.line : undefined;
  }

  get role(): Role {
    return this.access.role;
  }

  get seat(): string | null {
    return this.access.seat;
  }

  get token(): string | undefined {
    return this.role === 'play' && this.seat !== null ? this.link.key : undefined;
  }

  /** The room's time, by which every deadline is given. Setting this device's clock does not move it. */
  get serverTime(): number {
    return performance.now() + this.#server.clockAhead;
  }

  subscribe(listener: () => void): () => void {
    return this.#changed.listen(listener);
  }

  onStatus(listener: () => void): () => void {
    return this.#statusChanged.listen(listener);
  }

  send(command: Command): Promise<Receipt> {
    // A move on an activity's board must not land on the room's own, if that comes back meanwhile.
    const running = this.seat !== null && isGameCommand(command) ? runningActivity(this.room) : undefined;
    return this.#send({ command, ...(running?.returnsTo !== undefined && { board: running.id }) }, 'room');
  }

  /** Has `presence.current` counted for a while. */
  callRoll(): void {
    this.#channel.ready?.emit('roll-call');
  }

  close(): void {
    this.#end(undefined);
  }

  async #send(content: Pick<Envelope, 'command' | 'board'>, log: 'room' | 'own-board'): Promise<Receipt> {
    // Nothing is queued: a key pressed during an outage must not take effect after it.
    if (!this.#channel.ready)
      throw this.error ?? new Refusal('offline', 'There is no connection. Nothing was sent.');
    const messageBytes = bytesAllowed(content.command, this.#server.messageBytes);
    if (new TextEncoder().encode(JSON.stringify(content)).length > messageBytes) {
      throw new Refusal('too-large', `A command may be ${messageBytes} bytes at most.`);
    }
    return this.#outbox.send(content, log).catch((error: unknown) => {
      // Our idea of the server's time must be wrong, and a new connection corrects it.
      if (error instanceof Refusal && error.code === 'expired' && this.#channel.ready) this.#channel.redial();
      throw error;
    });
  }

  #listen(socket: RoomSocket): void {
    const askForSnapshot = (): void => {
      this.#inSync.ours = false;
      socket.emit('resync');
    };
    socket.on('snapshot', (seq, room) => {
      this.#inSync.ours = true;
      this.replica.replace(seq, room);
      this.#afterEntries();
    });
    socket.on('delta', (seq, deltas) => {
      if (!this.replica.advance(seq, deltas)) askForSnapshot();
      this.#afterEntries();
    });
    socket.on('beat', (seq, isCurrent) => {
      this.#inSync.servers = isCurrent;
      if (seq !== this.seq || !this.#inSync.ours) askForSnapshot();
      this.#refresh();
    });
    socket.on('own', (activityId, seq, own) => {
      this.ownBoards.get(activityId)?.replace(seq, own);
      this.#refresh();
    });
    socket.on('own-delta', (activityId, seq, deltas, counts) => {
      if (this.ownBoards.get(activityId)?.advance(seq, deltas, counts) === false) askForSnapshot();
      this.#refresh();
    });
    socket.on('work', (activityId, access) => {
      this.openWork.set(activityId, access);
      this.#refresh();
    });
    socket.on('access', (access) => this.#refresh({ access: { names: this.access.names, ...access } }));
    socket.on('names', (patch) =>
      this.#refresh({ access: { ...this.access, names: patched(this.access.names, patch) } }),
    );
    socket.on('wall-changes', (changes) => {
      this.#wall.change(changes);
      this.#refresh();
    });
    socket.on('standing', (activityId, line) => {
      this.#standing = { activityId, line };
      this.#refresh();
    });
    socket.on('presence', (presence) => {
      if (presence.rollCall && !this.presence.rollCall && this.seat !== null) socket.emit('seen', this.seq);
      this.#refresh({ presence });
    });
    socket.on('ready', ({ time, run, messageBytes }) => {
      this.#server = { run, messageBytes, clockAhead: time - performance.now() };
      this.#inSync.servers = true;
      this.#outbox.resend();
      this.#refresh();
    });
    socket.on('bye', (error) => this.#onRefusal(error));
  }

  #afterEntries(): void {
    if (this.seq < 0) return;
    if (this.seat !== null) this.#followActivities();
    if (this.presence.rollCall) this.#confirm();
    this.#changed.emit();
    this.#outbox.release();
    this.#refresh();
  }

  #followActivities(): void {
    const open = openActivities(this.room);
    for (const held of [this.ownBoards, this.openWork])
      for (const id of held.keys()) if (!open.some((activity) => activity.id === id)) held.delete(id);
    for (const activity of open) {
      const { id: board } = activity;
      if (hasPuzzle(activity) && !this.ownBoards.has(board))
        this.ownBoards.set(
          board,
          new OwnBoard(activity, (command) => this.#send({ command, board }, 'own-board')),
        );
    }
  }

  /** Lets the host know, now and then, how far this player has got. */
  #confirm(): void {
    if (this.seat === null) return;
    this.#confirming ??= setTimeout(() => {
      this.#confirming = undefined;
      this.#channel.ready?.emit('seen', this.seq);
    }, CONFIRM_EVERY_MS);
  }

  #onRefusal(error: ErrorBody): void {
    this.#lastRefusal = error;
    const hasBeenIn = this.#server.run !== undefined;
    if (!TEMPORARY.includes(error.code) && !(error.code === 'room-full' && hasBeenIn)) this.#end(error);
  }

  #end(reason: ErrorBody | undefined): void {
    if (this.status === 'closed') return;
    this.error = reason && refusalFrom(reason);
    this.status = 'closed';
    clearTimeout(this.#confirming);
    this.#channel.close();
    this.#outbox.close();
    this.#statusChanged.emit();
    this.updated.emit();
  }

  #refresh(news: Partial<Pick<Connection, 'access' | 'presence'>> = {}): void {
    if (this.status === 'closed') return;
    Object.assign(this, news);
    const status = this.#channel.ready && this.#inSync.ours && this.#inSync.servers ? 'live' : 'stale';
    if (status !== this.status) {
      this.status = status;
      this.#statusChanged.emit();
    }
    this.updated.emit();
  }
}
