import { msg, str } from '@lit/localize';
import type { ChallengeName, Code } from '../../../shared/activities/code/model.ts';
import {
  countBlocks,
  nestingOf,
  PROGRAM_LIMITS,
  type Program,
} from '../../../shared/activities/code/program.ts';
import { PYTHON_LIMITS } from '../../../shared/activities/code/python-source.ts';
import { Remembered } from '../../browser/storage.ts';
import type { Session } from '../../session/session.ts';

const GATHER_MS = 200;
const TYPING_MS = 1200;
const RETRY_MS = 4000;

/** The blocks on a workspace: those under the start, which run, and the stacks that lie beside them. */
export interface Blocks {
  readonly program: Program;
  readonly loose: readonly Program[];
}

/** All that a student has written for a challenge, and which part of it runs. */
export interface Written extends Blocks {
  readonly source?: string | undefined;
  readonly language?: 'blocks' | 'python' | undefined;
}

/** Equal work gives equal text. */
export function textOf({ program, loose, source = '', language }: Written): string {
  return JSON.stringify([
    program,
    loose,
    ...(source || language === 'python' ? [source, language === 'python'] : []),
  ]);
}

/** The same for the blocks alone. */
export function blocksText({ program, loose }: Blocks): string {
  return textOf({ program, loose });
}

/** The fields of `program` that make the server's copy the same as this. */
export function commandFields({
  program,
  loose,
  source = '',
  language = 'blocks',
}: Written): Required<Written> {
  return { program, loose, source, language };
}

/** Work that the server does not have yet, and the server's versions that it is known to replace. */
interface Unsent {
  readonly blocks: Written;
  readonly replaces: readonly string[];
}

/** By room, seat and challenge. */
const unsent = new Remembered<Readonly<Record<string, Unsent | undefined>>>('programs', {});

/**
 * A student's programs. Each change is kept in the browser until the server has it, so that no outage or freeze loses one.
 * It gives way only to work that another device has sent since.
 */
export class Drafts {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly session: Session,
    private readonly round: Code,
  ) {
    this.#sendIn(GATHER_MS);
  }

  /** The latest work on a challenge. */
  get(challenge: ChallengeName): Written {
    return this.#unsent(challenge)?.blocks ?? this.#stored(challenge);
  }

  set(challenge: ChallengeName, blocks: Written): void {
    this.#keep(challenge, {
      blocks,
      replaces: this.#unsent(challenge)?.replaces ?? [textOf(this.#stored(challenge))],
    });
    this.#sendIn(blocks.language === 'python' ? TYPING_MS : GATHER_MS);
  }

  /** Notes that some blocks are on their way to the server, and so are not another device's when they come back. */
  noteSent(challenge: ChallengeName, sent: Written): void {
    const draft = this.#unsent(challenge);
    if (draft)
      this.#keep(challenge, {
        ...draft,
        replaces: [...draft.replaces.filter((text) => text !== textOf(sent)), textOf(sent)],
      });
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #keyOf(challenge: ChallengeName): string {
    const { link, seat } = this.session.connection;
    // The lesson's rounds follow each other, and share their drafts. Open work goes on beside them.
    return `${link.room}/${seat}/${challenge}${this.round.openWork ? `/${this.round.id}` : ''}`;
  }

  #keep(challenge: ChallengeName, draft: Unsent | undefined): void {
    unsent.set({ ...unsent.get(), [this.#keyOf(challenge)]: draft });
  }

  #stored(challenge: ChallengeName): Written {
    const { program = [], loose = [], source, language } = this.session.work.work?.[challenge] ?? {};
    return { program, loose, source, language };
  }

  #unsent(challenge: ChallengeName): Unsent | undefined {
    const draft = unsent.get()[this.#keyOf(challenge)];
    if (!draft || !this.session.work.work) return draft;
    const stored = textOf(this.#stored(challenge));
    // While an earlier sending may still arrive, even blocks that equal the server's are kept.
    const hasArrived = stored === textOf(draft.blocks) && stored === draft.replaces.at(-1);
    if (!hasArrived && draft.replaces.includes(stored)) return draft;
    this.#keep(challenge, undefined);
    return undefined;
  }

  #sendIn(ms: number): void {
    this.stop();
    this.#timer = setTimeout(() => this.#send(), ms);
  }

  #send(): void {
    const { connection } = this.session;
    for (const challenge of this.round.challenges) {
      const blocks = this.#unsent(challenge)?.blocks;
      if (!blocks) continue;
      this.#sendIn(RETRY_MS);
      if (connection.status !== 'live' || limitPassed(blocks)) continue;
      this.noteSent(challenge, blocks);
      connection
        .send({
          type: 'program',
          activityId: this.round.id,
          challenge,
          ...commandFields(blocks),
          draft: true,
        })
        .catch(() => {});
    }
  }
}

/**
 * Why the server would not take this work; empty if it would. The editor offers no block beyond the limits, but work
 * that was sent by a script may be beyond them.
 */
export function limitPassed({ program, loose, source = '' }: Written): string {
  if (source.length > PYTHON_LIMITS.source)
    return msg(str`A program may have ${PYTHON_LIMITS.source} characters at most. Shorten it.`);
  const { blocks, looseBlocks, nesting } = PROGRAM_LIMITS;
  if (countBlocks(program) > blocks || countBlocks(loose.flat()) > looseBlocks)
    return msg('There are too many blocks to save. Remove some.');
  return [program, ...loose].some((stack) => nestingOf(stack) > nesting)
    ? msg(str`Blocks may stand at most ${nesting} deep inside each other.`)
    : '';
}
