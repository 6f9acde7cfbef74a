import { msg } from '@lit/localize';
import {
  FRESH_ENERGY,
  robotOf,
  STRIDE_MS,
  type Arena,
  type Rival,
} from '../../../shared/games/arena/state.ts';
import { ARENA_KEYS } from '../../../shared/games/arena/steering.ts';
import { beginJewels } from '../../../shared/games/jewels/presets.ts';
import type { ErrorCode } from '../../../shared/refusal.ts';
import { Lazy } from '../../components/lazy.ts';
import type { Session } from '../../session/session.ts';
import type { PythonRequest } from '../code/python/runtime.ts';
import { driverOf } from './driver.ts';

const PYTHON = new Lazy(async () => ({
  ...(await import('../code/python/python.ts')),
  ...(await import('../code/python/error-words.ts')),
}));
const KEPT_PRINT = 2000;
/** The function is asked this long before its command is due, so that a program keeps the pace of a held key. */
const THINKING_MS = 80;

function noPython(): string {
  return msg('Python has not started, so drive by hand.');
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.ceil(ms)));
}

/** What a student's function is asked: one command for a robot, to which the others are in the way. */
export function choiceRequest(source: string, { size, items, robots }: Arena, own: Rival): PythonRequest {
  const others = robots.flatMap(({ id, row, col }) => (id === own.id ? [] : { row, col }));
  const layout = {
    size,
    items: [...items, ...others.map((cell) => ({ kind: 'water' as const, ...cell }))],
    robot: { row: own.row, col: own.col },
    energy: own.energy,
  };
  return { source, map: beginJewels(layout, 'energy', 0), isTraced: false, rivals: others };
}

/** Has a student's Python function choose each of their robot's commands, from one round to the next, until it fails or is stopped. */
export class Pilot {
  /** Why it has stopped by itself, and at which line. */
  fault: (() => string) | undefined;
  wrongLine: number | undefined;
  /** Why its latest choice has done nothing. */
  refusal: ErrorCode | undefined;
  /** The end of what the function has printed. */
  printed = '';
  #flight: object | undefined;

  constructor(private readonly session: Session) {}

  get isDriving(): boolean {
    return this.#flight !== undefined;
  }

  stop(): void {
    this.#flight = this.fault = this.wrongLine = this.refusal = undefined;
    this.session.changed.emit();
  }

  /** Tries the function once, on the map on show. If it answers, it drives from then on. */
  async drive(source: string): Promise<boolean> {
    this.stop();
    this.printed = '';
    const { board, connection } = this.session;
    const robot = board.game === 'arena' && (robotOf(board, connection.seat) ?? board.robots[0]);
    const flight = (this.#flight = {});
    if (
      robot &&
      (await this.#ask(source, board, { ...robot, energy: robot.energy || FRESH_ENERGY })) === undefined
    )
      return false;
    void this.#fly(source, flight);
    return true;
  }

  async #fly(source: string, flight: object): Promise<void> {
    const driver = driverOf(this.session);
    this.session.changed.emit();
    while (this.#flight === flight) {
      await sleep(driver.waitMs > 0 ? driver.waitMs - THINKING_MS : STRIDE_MS);
      const { view } = driver;
      if (!view?.robot.energy || this.session.isFrozen) continue;
      const key = await this.#ask(source, view.arena, view.robot);
      await sleep(driver.waitMs);
      if (this.#flight !== flight) return;
      const command = ARENA_KEYS.get(key ?? '');
      this.refusal = command ? driver.give({ ...command, byProgram: true }) : 'nothing-to-use';
      this.session.changed.emit();
    }
  }

  /** The key that the function chooses, which is empty for a use of nothing. If it fails, the pilot stops. */
  async #ask(source: string, arena: Arena, robot: Rival): Promise<string | undefined> {
    const flight = this.#flight;
    const loaded = await PYTHON.load().catch(() => undefined);
    const result = await loaded?.python.run(
      this.session.connection.seat ?? '',
      choiceRequest(source, arena, robot),
    );
    if (this.#flight !== flight) return undefined;
    this.printed = (this.printed + (result?.printed ?? '')).slice(-KEPT_PRINT);
    if (result && (result.route || result.ending === 'unfinished')) return result.route;
    this.#fail(loaded && result ? () => loaded.endingOfPython(result) : noPython, result?.error?.line);
    return undefined;
  }

  #fail(fault: () => string, line?: number): void {
    this.stop();
    [this.fault, this.wrongLine] = [fault, line];
  }
}

const pilots = new WeakMap<Session, Pilot>();

/** The one pilot of a player's page. */
export function pilotOf(session: Session): Pilot {
  const pilot = pilots.get(session) ?? new Pilot(session);
  pilots.set(session, pilot);
  return pilot;
}
