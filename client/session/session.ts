import { msg } from '@lit/localize';
import type { ActivityName, ActivityState, WorkAccess } from '../../shared/activities/models.ts';
import { hasPuzzle } from '../../shared/activities/own-board.ts';
import type { Wall } from '../../shared/activities/wall.ts';
import { hasAction, turnOf, type Board, type BoardName } from '../../shared/games/models.ts';
import type { Cell } from '../../shared/grid.ts';
import type { Run, Replay, StateAt } from '../../shared/protocol/api.ts';
import type { ErrorCode } from '../../shared/refusal.ts';
import type { Command } from '../../shared/room/commands.ts';
import { hasTrait } from '../../shared/room/entry-traits.ts';
import { HOST } from '../../shared/room/roles.ts';
import { activityOnScreen, type Delta, type RoomState } from '../../shared/room/state.ts';
import type { Appearance, WhoIs } from '../board/appearance.ts';
import type { Connection } from '../sdk/connection.ts';
import { requestJson, type Call } from '../sdk/http.ts';
import type { OwnBoard } from '../sdk/own-board.ts';
import { Signal } from '../sdk/signal.ts';
import { BestAttemptBoard } from './best-attempt-board.ts';
import { Notices } from './notices.ts';
import { Playback, type Pace } from './playback.ts';
import { PreviousBoard } from './previous-board.ts';
import { Scrubber } from './scrubber.ts';

const HOST_HUE = 48;
/** What a round reveals is left in sight for a moment before its last turns are played. */
const REVEAL_PACE = { firstMs: 2500, eachMs: 900 };
/** No finale keeps the podium back for longer. A phone cannot see the projector, and waits this long. */
const LONGEST_SUSPENSE_MS = 14_000;
const REPLAY_PACE = { firstMs: 1000, eachMs: 350 };

/** How the pages show the end of an activity that was played on one board. */
export interface ActivityEnding<State = ActivityState> {
  /** The turns that its end has played at once, and that are shown one by one. */
  lastTurns?(activity: State): Replay | undefined;
  /** The board that it shows in the room's place: with its results, or when it is made up. */
  finalBoard?(activity: State): Board | undefined;
}

const finalBoards = new WeakMap<ActivityState, Board | undefined>();

/** A page's stay in a room: the connection, and what only this viewer is looking at. */
export class Session {
  /** After anything on the page may have to be drawn again. */
  readonly changed = new Signal();
  /** A figure was refused a step in a direction. */
  readonly bumped = new Signal<[id: string, towards: Cell]>();
  readonly notices = new Notices(() => this.changed.emit());
  readonly scrubber = new Scrubber(
    (turn) => this.#fetchTurn(turn),
    () => this.#onScrub(),
    (error) => this.notices.report(error),
  );
  readonly previousBoard = new PreviousBoard(
    (turn) =>
      turn >= this.connection.room.firstTurn && !this.ownBoard && !this.showsResults && !this.isOpenWork
        ? this.#fetchTurn(turn)
        : undefined,
    () => this.changed.emit(),
  );
  /** The id of the selected piece. */
  selected: number | undefined;
  /** The last turns of a round, while they are being shown. */
  reveal: Playback | undefined;
  /** A player's attempt, while the wall replays it. */
  replay: Playback | undefined;
  /** Whether a finale is still playing, so that the ranking is not to be given away yet. */
  isInSuspense = false;
  /** Rises whenever the board has jumped rather than moved on. */
  historyVersion = 0;
  /** A player is told only the names of who is online, and keeps them, since phones fall asleep all the time. */
  readonly #names = new Map<string, string>();
  #learntNames: object | undefined;
  /** Whether a turn has been played since then. */
  #hasPlayedOn = false;
  #runOnShow: Run | undefined;
  #suspense: ReturnType<typeof setTimeout> | undefined;
  /** The activity whose results this viewer has put aside. */
  #closedResults: string | undefined;
  readonly #bestAttempt = new BestAttemptBoard(
    (path) => this.fetch(path),
    () => this.changed.emit(),
  );

  /** A page that does not write never does, whatever its key could do. */
  constructor(
    readonly connection: Connection,
    readonly writes: boolean,
    readonly appearanceOf: (game: BoardName) => Appearance<Board>,
    readonly viewOf: (kind: ActivityName) => ActivityEnding | undefined,
  ) {
    this.#learnNames();
    connection.updated.listen(() => {
      this.#learnNames();
      this.#bestAttempt.note(connection.ownBoard);
      this.changed.emit();
    });
    connection.onStatus(() => this.notices.clearRefusal());
    connection.replica.replaced.listen(() => this.followsRoom && this.#leaveOldHistory());
    connection.replica.applied.listen((delta, before) => this.followsRoom && this.#follow(delta, before));
  }

  /** The board that this viewer is looking at. */
  get board(): Board {
    const { ownBoard, reveal, scrubber, connection } = this;
    return ownBoard?.state ?? reveal?.board ?? scrubber.past?.state ?? this.#finalBoard ?? connection.state;
  }

  /** Whether this is a student's view of one piece of open work, which knows nothing of the lesson beside it. */
  get isOpenWork(): boolean {
    return false;
  }

  /** Whether it shows what is on the projector now. */
  get followsRoom(): boolean {
    return !this.isOpenWork;
  }

  /** This player's board in the activity that they are looking at. */
  get ownBoard(): OwnBoard | undefined {
    return this.connection.ownBoard;
  }

  /** Their other work in it. */
  get work(): WorkAccess {
    return this.connection.access;
  }

  get isFrozen(): boolean {
    return this.connection.room.settings.frozen && !this.isOpenWork;
  }

  /** How everyone stands in it, as far as this viewer may know. */
  get wall(): Wall | undefined {
    return this.isOpenWork ? undefined : this.connection.wall;
  }

  /** The activity that this viewer is looking at: the running one, or a finished one that has not been put away. */
  get activity(): ActivityState | undefined {
    const activity = activityOnScreen(this.connection.room);
    return activity?.id === this.#closedResults ? undefined : activity;
  }

  /** Whether the stage belongs to a finished activity. */
  get showsResults(): boolean {
    return !!this.activity?.results;
  }

  get #finalBoard(): Board | undefined {
    const { activity } = this;
    if (!activity?.results && !activity?.openWork) return undefined;
    if (hasPuzzle(activity)) return this.#bestAttempt.of(activity, this.connection.seat);
    const view = this.viewOf(activity.kind);
    if (view && !finalBoards.has(activity)) finalBoards.set(activity, view.finalBoard?.(activity));
    return finalBoards.get(activity);
  }

  /** Changes whenever the list of runs may have. The first turn after a jump begins a run, or takes one up again. */
  get runsVersion(): string {
    return `${this.historyVersion}/${this.#hasPlayedOn}`;
  }

  get appearance(): Appearance<Board> {
    return this.appearanceOf(this.board.game);
  }

  /** Whether the board on show is the one that commands go to. */
  get isLive(): boolean {
    return !this.showsResults && this.scrubber.wanted === undefined;
  }

  get canAct(): boolean {
    return this.writes && this.isLive;
  }

  /** What the room is called. One without a title goes by its lesson, or else by its game. */
  get title(): string {
    const { access, room } = this.connection;
    return access.title || room.lesson?.title || this.appearanceOf(room.board.game).name();
  }

  get isHost(): boolean {
    return this.writes && this.connection.role === 'host';
  }

  readonly whoIs: WhoIs = (author) => {
    const seat = this.connection.room.seats.find(({ id }) => id === author);
    if (!seat && author === HOST) return { name: msg('Host'), hue: HOST_HUE };
    return (
      seat && {
        name: this.connection.access.names[author] ?? this.#names.get(author) ?? seat.alias,
        hue: seat.hue,
      }
    );
  };

  /** A seat's name, without what the server has added to tell it from another. */
  typedName(seat: string): string {
    const name = this.whoIs(seat)?.name ?? '';
    const added = ` (${this.connection.room.seats.find(({ id }) => id === seat)?.alias})`;
    return name.endsWith(added) ? name.slice(0, -added.length) : name;
  }

  select(piece: number | undefined): void {
    this.selected = piece;
    this.changed.emit();
  }

  beginSuspense(): void {
    this.isInSuspense = true;
    clearTimeout(this.#suspense);
    this.#suspense = setTimeout(() => this.endSuspense(), LONGEST_SUSPENSE_MS);
    this.changed.emit();
  }

  endSuspense(): void {
    this.isInSuspense = false;
    this.changed.emit();
  }

  /** Goes back from an activity's results to the shared board. The host takes everyone along. */
  closeResults(): void {
    if (!this.showsResults) return;
    if (this.isHost) void this.send({ type: 'dismiss-activity' });
    else this.#putResultsAside();
  }

  /** Plays a recorded attempt from its start, or puts away the one that is playing. */
  showReplay(recorded: Replay | undefined): void {
    this.replay?.stop();
    this.replay = recorded && new Playback(recorded, REPLAY_PACE, () => this.changed.emit());
    this.changed.emit();
  }

  /** Sends a command to the room. A refusal is shown by the board, and its code is returned. */
  send(command: Command): Promise<ErrorCode | undefined> {
    return this.#attempt(this.connection.send(command), command);
  }

  /** Like {@link send}, to the board that this player plays on, which is then the one on show. */
  act(command: Command): Promise<ErrorCode | undefined> {
    this.scrubber.goLive();
    if (this.isHost) this.closeResults();
    return this.#attempt((this.ownBoard ?? this.connection).send(command), command);
  }

  /** Calls one of the room's routes with this page's key. */
  fetch<Answer>(path: string, call?: Call): Promise<Answer> {
    const { address, room, key } = this.connection.link;
    return requestJson(address, `rooms/${room}${path && '/'}${path}`, { ...call, key });
  }

  async #attempt(work: Promise<unknown>, command: Command): Promise<ErrorCode | undefined> {
    this.notices.clearRefusal();
    return work.then(
      () => this.notices.forgetLost(),
      (error: unknown) => this.notices.report(error, command),
    );
  }

  #learnNames(): void {
    const { names } = this.connection.access;
    if (names !== this.#learntNames)
      for (const [seat, name] of Object.entries(names)) this.#names.set(seat, name);
    this.#learntNames = names;
  }

  #putResultsAside(): void {
    this.#closedResults = this.activity?.id;
    this.#leaveOldHistory();
  }

  #fetchTurn(turn: number): Promise<StateAt> {
    const { run } = this.scrubber;
    return this.fetch(`state?turn=${turn}${run ? `&run=${run.seq}` : ''}`);
  }

  #onScrub(): void {
    if (this.#runOnShow !== this.scrubber.run) this.previousBoard.note(undefined);
    this.#runOnShow = this.scrubber.run;
    this.changed.emit();
  }

  /** History may have changed, so nobody stays in the old one. */
  #leaveOldHistory(): void {
    this.historyVersion++;
    this.#hasPlayedOn = false;
    this.reveal?.stop();
    this.reveal = undefined;
    this.previousBoard.note(undefined);
    this.scrubber.goLive();
  }

  #follow(delta: Delta, before: RoomState): void {
    // Open work goes on beside whatever is on show.
    if ('activityId' in delta && ![before.onScreen, this.connection.room.onScreen].includes(delta.activityId))
      return;
    if (delta.type === 'renamed') this.#names.delete(delta.seat);
    // These can end the cause of a refusal, such as a freeze or another's turn.
    if (delta.type === 'settings' || (delta.type === 'driver' && delta.driver?.seat === this.connection.seat))
      this.notices.clearRefusal();
    if (delta.type === 'activity-recalled' || delta.type === 'activity-shown')
      this.#closedResults = undefined;
    // Whoever moves time on has gone back to the shared board. One driver's step does not take the class along.
    const isStep = turnOf(this.connection.state) > turnOf(before.board) && !hasAction(before.board, 'drive');
    if (this.showsResults && (isStep || delta.type === 'rewound')) this.#putResultsAside();
    if (turnOf(this.connection.state) > turnOf(before.board)) this.#hasPlayedOn = true;
    if (hasTrait(delta, 'picture')) this.#leaveOldHistory();
    else if (turnOf(this.connection.state) > turnOf(before.board) && !this.scrubber.run)
      this.previousBoard.note(before.board);
    const isOtherBoard = this.connection.room.origin !== before.origin;
    if (isOtherBoard || delta.type === 'activity-started' || delta.type === 'activity-finished') {
      this.selected = undefined;
      this.notices.forgetLost();
    }
    const activity = activityOnScreen(this.connection.room);
    if (delta.type.startsWith('activity-')) this.isInSuspense = false;
    const isWatched = !this.writes || (!this.isHost && this.connection.presence.projected);
    if (delta.type === 'activity-finished' && hasPuzzle(activity) && isWatched) this.beginSuspense();
    if (delta.type === 'activity-finished' && activity) this.revealEnd(activity);
  }

  /** Shows, one by one, the turns that an activity's end has played at once. */
  protected revealEnd(activity: ActivityState): void {
    const lastTurns = this.viewOf(activity.kind)?.lastTurns?.(activity);
    if (lastTurns) this.playReveal(lastTurns, REVEAL_PACE);
  }

  protected playReveal(turns: Replay, pace: Pace): void {
    const reveal = new Playback(turns, pace, () => {
      if (reveal.isOver) this.reveal = undefined;
      this.changed.emit();
    });
    this.reveal = reveal.isOver ? undefined : reveal;
  }
}
