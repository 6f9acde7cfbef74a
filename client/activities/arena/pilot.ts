import { STRIDE_MS, type Arena, type Rival } from '../../../shared/games/arena/state.ts';
import { ARENA_KEYS } from '../../../shared/games/arena/steering.ts';
import { beginJewels } from '../../../shared/games/jewels/presets.ts';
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
  /** The end of what the function has printed. */
  printed = '';
  #flight: object | undefined;

  constructor(private readonly session: Session) {}

  get isDriving(): boolean {
    return this.#flight !== undefined;
  }

  stop(): void {
    this.#flight = this.fault = this.wrongLine = undefined;
    this.session.changed.emit();
  }

  async drive(source: string): Promise<void> {
    this.stop();
    const flight = (this.#flight = {});
    const { python, endingOfPython } = await PYTHON.load();
    const driver = driverOf(this.session);
    this.printed = '';
    while (this.#flight === flight) {
      await sleep(driver.waitMs > 0 ? driver.waitMs - THINKING_MS : STRIDE_MS);
      const { view } = driver;
      if (!view?.robot.energy || this.session.isFrozen) continue;
      const result = await python.run(
        this.session.connection.seat ?? '',
        choiceRequest(source, view.arena, view.robot),
      );
      await sleep(driver.waitMs);
      if (this.#flight !== flight) return;
      this.printed = (this.printed + (result?.printed ?? '')).slice(-KEPT_PRINT);
      const command = ARENA_KEYS.get(result?.route ?? '');
      if (command) driver.give({ ...command, byProgram: true });
      if (command || result?.ending === 'unfinished') continue;
      this.stop();
      [this.fault, this.wrongLine] = [result && (() => endingOfPython(result)), result?.error?.line];
    }
  }
}

const pilots = new WeakMap<Session, Pilot>();

/** The one pilot of a player's page. */
export function pilotOf(session: Session): Pilot {
  const pilot = pilots.get(session) ?? new Pilot(session);
  pilots.set(session, pilot);
  return pilot;
}
