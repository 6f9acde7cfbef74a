import { msg, str } from '@lit/localize';
import type { ChallengeName } from '../../../shared/activities/code/model.ts';
import { nestingOf, PROGRAM_LIMITS, type Program } from '../../../shared/activities/code/program.ts';
import { Remembered } from '../../browser/storage.ts';
import type { Connection } from '../../sdk/connection.ts';

const QUIET_MS = 1200;
const RETRY_MS = 4000;

/** The blocks on a workspace: those under the start, which run, and the stacks that lie beside them. */
export interface Blocks {
  readonly program: Program;
  readonly loose: readonly Program[];
}

/** Equal blocks give equal text. */
export function textOf({ program, loose }: Blocks): string {
  return JSON.stringify([program, loose]);
}

/** What the server does not have yet, by room, seat and challenge. */
const unsent = new Remembered<Readonly<Record<string, Blocks>>>('programs', {});

/** A student's blocks. Each change is kept in the browser until the server has it, so that no outage or freeze loses one. */
export class Drafts {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly challenges: readonly ChallengeName[],
  ) {
    this.#sendIn(QUIET_MS);
  }

  /** The latest blocks for a challenge. */
  get(challenge: ChallengeName): Blocks {
    const { program = [], loose = [] } =
      unsent.get()[this.#keyOf(challenge)] ?? this.connection.access.work?.[challenge] ?? {};
    return { program, loose };
  }

  set(challenge: ChallengeName, blocks: Blocks): void {
    unsent.set({ ...unsent.get(), [this.#keyOf(challenge)]: blocks });
    this.#sendIn(QUIET_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #keyOf(challenge: ChallengeName): string {
    return `${this.connection.link.room}/${this.connection.seat}/${challenge}`;
  }

  #sendIn(ms: number): void {
    this.stop();
    this.#timer = setTimeout(() => this.#send(), ms);
  }

  /** A draft is forgotten only when the server's copy is seen to equal it. */
  #send(): void {
    const { connection } = this;
    for (const challenge of this.challenges) {
      const { [this.#keyOf(challenge)]: blocks, ...others } = unsent.get();
      if (!blocks) continue;
      const { program = [], loose = [] } = connection.access.work?.[challenge] ?? {};
      if (textOf({ program, loose }) === textOf(blocks)) unsent.set(others);
      else {
        const isTaken =
          connection.status === 'live' && !connection.room.settings.frozen && !limitPassed(blocks);
        if (isTaken)
          connection.send({ type: 'program', challenge, ...blocks, draft: true }).then(
            () => this.#timer && this.#sendIn(QUIET_MS),
            () => {},
          );
        this.#sendIn(RETRY_MS);
      }
    }
  }
}

/** Why the server would not take these blocks; empty if it would. The editor itself holds their number. */
export function limitPassed({ program, loose }: Blocks): string {
  const { nesting } = PROGRAM_LIMITS;
  return [program, ...loose].some((stack) => nestingOf(stack) > nesting)
    ? msg(str`Blocks may stand at most ${nesting} deep inside each other.`)
    : '';
}
