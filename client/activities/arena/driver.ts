import { arenaModel } from '../../../shared/games/arena/model.ts';
import {
  PACE,
  robotOf,
  STRIDE_MS,
  type Arena,
  type ArenaCommand,
  type Rival,
} from '../../../shared/games/arena/state.ts';
import { isAtLimit, steer } from '../../../shared/games/arena/steering.ts';
import { Refusal, type ErrorCode } from '../../../shared/refusal.ts';
import type { Session } from '../../session/session.ts';

/** After a stall, all that are unanswered arrive together, and the server takes no more than its burst. */
const MOST_UNANSWERED = PACE.burst;

/** Sends one player's commands at the arena's pace, and shows each at once as if it had been carried out. */
export class Driver {
  #unanswered: ArenaCommand[] = [];
  /** How many commands the robot had carried out before the first of those. */
  #base = 0;
  #sentAt = -Infinity;
  #answeredAt = -Infinity;
  #lastRefusal: string | undefined;

  constructor(private readonly session: Session) {}

  /** How long it is until the next command may be given. */
  get waitMs(): number {
    return Math.max(0, this.#sentAt + STRIDE_MS - performance.now());
  }

  /** The arena as it will be once the server has taken all that was sent, as far as the rules still allow that. */
  ahead(arena: Arena): Arena {
    const { seat } = this.session.connection;
    const { commands = 0 } = robotOf(arena, seat) ?? {};
    this.#unanswered.splice(0, Math.max(0, commands - this.#base));
    this.#base = commands;
    return this.#unanswered.reduce((before, command) => {
      const after = this.#tried(before, command);
      return after instanceof Refusal ? before : after;
    }, arena);
  }

  /** The arena and this player's robot, as their page shows them. */
  get view(): { readonly arena: Arena; readonly robot: Rival } | undefined {
    const { state, seat } = this.session.connection;
    const arena = state.game === 'arena' ? this.ahead(state) : undefined;
    const robot = arena && robotOf(arena, seat);
    return robot && { arena, robot };
  }

  /** Gives a command now, or says why the rules would refuse it. Its caller keeps to {@link waitMs}. */
  give(command: ArenaCommand): ErrorCode | undefined {
    const { session, view } = this;
    if (
      session.isFrozen ||
      session.connection.status !== 'live' ||
      this.#unanswered.length >= MOST_UNANSWERED
    )
      return undefined;
    // Who has no robot yet gets one with their first command.
    const tried = view && this.#tried(view.arena, command);
    if (tried instanceof Refusal) return tried.code;
    this.#send({ ...command });
    session.changed.emit();
    return undefined;
  }

  #send(command: ArenaCommand): void {
    this.#sentAt = performance.now();
    this.#unanswered.push(command);
    const forget = (refusal?: Refusal): void => {
      const { state } = this.session.connection;
      if (state.game === 'arena') this.ahead(state);
      this.#unanswered = this.#unanswered.filter((other) => other !== command);
      // Answers that come together are of commands that arrived together, and those have used up the burst.
      const now = performance.now();
      if (now - this.#answeredAt < STRIDE_MS / 2) this.#sentAt = now;
      if (refusal && isAtLimit(refusal.code, this.#lastRefusal)) this.session.notices.report(refusal);
      [this.#answeredAt, this.#lastRefusal] = [now, refusal?.code];
      this.session.changed.emit();
    };
    this.session.connection.send(command).then(
      () => forget(),
      (error: unknown) => forget(error instanceof Refusal ? error : undefined),
    );
  }

  #tried(arena: Arena, command: ArenaCommand): Arena | Refusal {
    const robot = robotOf(arena, this.session.connection.seat);
    try {
      return robot ? arenaModel.apply(arena, steer(arena, robot, command)) : arena;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }
}

const drivers = new WeakMap<Session, Driver>();

/** The one driver of a player's page. */
export function driverOf(session: Session): Driver {
  const driver = drivers.get(session) ?? new Driver(session);
  drivers.set(session, driver);
  return driver;
}
