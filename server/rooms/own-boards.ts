import { decidePlay } from '../../shared/activities/contest.ts';
import { newOwnBoard, type OwnDelta, type OwnState } from '../../shared/activities/own-board.ts';
import { standingsOf } from '../../shared/activities/ranking.ts';
import { isContest, runningContest, seatsIn } from '../../shared/activities/running.ts';
import type { Contest, Standing } from '../../shared/activities/state.ts';
import type { Envelope } from '../../shared/protocol/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import { checkUnhindered } from '../../shared/room/permissions.ts';
import { CLOCK, type Actor } from '../../shared/room/roles.ts';
import type { Delta, RoomState } from '../../shared/room/state.ts';
import { asRefusal } from '../failures.ts';
import { firstAnswer } from '../log/draft.ts';
import { roomNotFound, type Log } from '../log/log.ts';
import type { Shelf } from '../log/shelf.ts';
import type { Services } from '../services.ts';
import { Alarm } from './alarm.ts';
import { OWN_MACHINE, type RoomRecord } from './machines.ts';
import { closingEntries, judgeOwn, nextStepAt, noOwnBoard } from './own-verdict.ts';
import { storedCommand } from './secrets.ts';

/** The log of one player's own board. */
export type OwnLog = Log<OwnState, OwnDelta>;

/** The boards of one contest that this server has open. */
interface Opened {
  readonly contest: Contest;
  readonly opening: Map<string, Promise<OwnLog>>;
  readonly ready: Map<string, { readonly log: OwnLog; readonly alarm: Alarm }>;
}

/** How many boards are scored at once: enough to share commits, few enough to leave gaps for other rooms. */
const SEALED_AT_ONCE = 8;

/** The child logs of a room's latest contest, one for each seat. Any server makes one that it finds missing. */
export class OwnBoards {
  #opened: Opened | undefined;
  #isWatched = false;

  constructor(
    private readonly parent: Log<RoomRecord, Delta>,
    private readonly services: Services,
    private readonly shelf: Shelf,
    private readonly onChange: (seat: string) => void,
  ) {}

  /** Whether some board is still being loaded or made. */
  get isOpening(): boolean {
    return this.#opened !== undefined && this.#opened.opening.size > this.#opened.ready.size;
  }

  /** Whether any board of the running contest has been sealed. */
  get isEnding(): boolean {
    const isRunning = this.#opened?.contest.id === runningContest(this.parent.state.room)?.id;
    return isRunning && [...(this.#opened?.ready.values() ?? [])].some(({ log }) => log.state.sealed);
  }

  /** A seat's board in a contest, if it is open already. */
  peek(contest: Contest, seat: string): OwnLog | undefined {
    return this.#opened?.contest.id === contest.id ? this.#opened.ready.get(seat)?.log : undefined;
  }

  /** While a contest is on the projector, keeps all its boards open and running. */
  follow(isWatched: boolean): void {
    this.#isWatched = isWatched;
    const { room } = this.parent.state;
    const { activity } = room;
    if (isWatched && isContest(activity) && activity.shown) {
      for (const seat of seatsIn(activity, room)) {
        // A board that fails to open is tried again at the next stir, or when its player sends a command.
        if (!this.peek(activity, seat)) this.open(activity, seat).catch(() => {});
      }
    }
    this.#opened?.ready.forEach(({ alarm }) => alarm.reset());
  }

  /** A seat's board, made if need be. */
  open(contest: Contest, seat: string): Promise<OwnLog> {
    if (this.#opened?.contest.id !== contest.id) this.close();
    const opened: Opened = (this.#opened ??= { contest, opening: new Map(), ready: new Map() });
    let opening = opened.opening.get(seat);
    if (!opening) {
      opening = this.#load(opened, seat);
      opened.opening.set(seat, opening);
      opening.catch(() => opened.opening.delete(seat));
    }
    return opening;
  }

  /** The boards of all who take part, as they truly stand. */
  async states(contest: Contest, room: RoomState): Promise<Map<string, OwnState>> {
    const states = seatsIn(contest, room).map(async (seat) => {
      const log = await this.open(contest, seat);
      await log.catchUp();
      return [seat, log.state] as const;
    });
    return new Map(await Promise.all(states));
  }

  /** Takes a player's command for their own board. */
  async send(actor: Actor, { id, deadline, board, command }: Envelope): Promise<number> {
    const { seat } = actor;
    if (seat === null) throw new Refusal('forbidden', 'Only a seated player has a board of their own.');

    // The freeze and the roster are the parent's, so its head has to be the true one.
    await this.parent.catchUp();
    const order = { id, deadline, author: seat, command: storedCommand(command) };
    const contest = runningContest(this.parent.state.room);

    // A resend gets its first answer even when its activity is over, and another has begun.
    const mayBeOld = id !== undefined && board !== contest?.id;
    const seq = mayBeOld
      ? firstAnswer(await this.services.store.answeredInChildren(this.parent.id, id), order)
      : undefined;
    if (seq !== undefined) return seq;
    if (!contest || (board !== 'own' && board !== contest.id)) throw noOwnBoard();
    return (await this.open(contest, seat)).submit({
      ...order,
      decide: async (head) => {
        checkUnhindered(this.parent.state.room, actor);
        return { deltas: [await judgeOwn(head, contest, seat, command)] };
      },
    });
  }

  /** Ends every board, and ranks them. Doing it again changes nothing. */
  async seal(contest: Contest, room: RoomState): Promise<Standing[]> {
    const seats = seatsIn(contest, room);
    for (let start = 0; start < seats.length; start += SEALED_AT_ONCE) {
      const sealing = seats.slice(start, start + SEALED_AT_ONCE).map(async (seat) => {
        const log = await this.open(contest, seat);
        await log.submit({
          author: CLOCK,
          command: '{"type":"seal"}',
          decide: async (head) => ({ deltas: await closingEntries(head, contest, seat) }),
        });
      });
      await Promise.all(sealing);
    }
    return standingsOf(contest, await this.states(contest, room));
  }

  /** Lets go of the boards that are open. */
  close(): void {
    const opened = this.#opened;
    this.#opened = undefined;
    opened?.ready.forEach(({ log, alarm }) => {
      alarm.reset();
      this.shelf.putAway(log);
    });
  }

  async #load(opened: Opened, seat: string): Promise<OwnLog> {
    const { contest } = opened;
    const id = `${this.parent.id}/${contest.id}/${seat}`;
    let log = await this.shelf.open(id, OWN_MACHINE);
    if (!log) {
      const creates = { parent: this.parent.id, title: '' };
      const first: OwnDelta = { type: 'opened', own: newOwnBoard(contest) };
      await this.shelf.create({ log: id, creates, secrets: {}, author: CLOCK }, OWN_MACHINE, first);
      log = await this.shelf.open(id, OWN_MACHINE);
    }
    if (!log) throw roomNotFound();
    if (this.#opened !== opened) {
      this.shelf.putAway(log);
      return log;
    }
    const alarm = this.#alarmFor(opened, seat, log);
    const changed = (): void => {
      alarm.reset();
      this.onChange(seat);
    };
    log.listener = { grew: changed, ended: () => {} };
    opened.ready.set(seat, { log, alarm });
    changed();
    return log;
  }

  #alarmFor(opened: Opened, seat: string, log: OwnLog): Alarm {
    const { contest } = opened;
    const mayRun = (): boolean =>
      this.#opened === opened && this.#isWatched && !this.parent.state.room.settings.frozen;
    return new Alarm(
      () => (mayRun() ? nextStepAt(contest, log.state, log.time) : undefined),
      () =>
        log.submit({
          author: CLOCK,
          command: '{"type":"tick"}',
          decide: ({ state, seq, time }) => {
            const isDue = (nextStepAt(contest, state, time) ?? Infinity) <= Date.now();
            return { deltas: isDue ? [decidePlay(contest, state, seq, { type: 'step' }, seat)] : [] };
          },
        }),
      (error) => asRefusal(error, this.services.logger),
    );
  }
}
