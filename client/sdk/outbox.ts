import { MOST_LATER_IDS, type Answer, type Envelope, type Receipt } from '../../shared/protocol/events.ts';
import { Refusal, type ErrorCode } from '../../shared/refusal.ts';
import { refusalFrom } from './http.ts';

const RESEND_FOR_MS = 8000;
const RETRY_MS = 400;
/** These are given before a command's id is looked up, so they say nothing about an earlier sending of it. */
const INCONCLUSIVE: readonly ErrorCode[] = ['unavailable', 'rate-limited', 'internal'];

/** How patient an outbox is. */
export interface OutboxOptions {
  /** How long a command is resent before its outcome is declared unknown. It is 8 seconds by default. */
  readonly resendForMs?: number | undefined;
}

/** What the outbox needs of its connection. */
export interface OutboxConnection {
  /** Sends, unless the connection is down. */
  emit(envelope: Envelope, answered: (answer: Answer) => void): void;
  seq(): number;
  serverTime(): number;
}

interface Pending {
  readonly envelope: Envelope;
  /** An own board's state always comes before the answer, and the room's may come after it. */
  readonly log: 'room' | 'own-board';
  readonly settle: (outcome: Receipt | Refusal) => void;
  readonly laterIds: string[];
  sendings: number;
  /** The answer, while our own state has yet to reach it. */
  receipt?: Receipt;
  retry?: ReturnType<typeof setTimeout>;
}

/** The commands that are on their way. Each keeps one id, however often it is sent, and so applies once. */
export class Outbox {
  readonly #pending = new Set<Pending>();
  readonly #prefix = crypto
    .getRandomValues(new Uint32Array(2))
    .reduce((text, word) => text + word.toString(36), '');
  #count = 0;

  constructor(
    private readonly connection: OutboxConnection,
    private readonly resendForMs = RESEND_FOR_MS,
  ) {}

  send(content: Pick<Envelope, 'command' | 'board'>, log: Pending['log']): Promise<Receipt> {
    // The deadline keeps a command that is stuck in the network from landing after we have given up on it.
    const envelope = {
      ...content,
      id: `${this.#prefix}-${++this.#count}`,
      deadline: this.connection.serverTime() + this.resendForMs,
    };
    for (const { laterIds } of this.#pending)
      if (laterIds.length < MOST_LATER_IDS) laterIds.push(envelope.id);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#giveUp(pending), this.resendForMs);
      const pending: Pending = {
        envelope,
        log,
        laterIds: [],
        sendings: 0,
        settle: (outcome) => {
          clearTimeout(timer);
          clearTimeout(pending.retry);
          this.#pending.delete(pending);
          if (outcome instanceof Refusal) reject(outcome);
          else resolve(outcome);
        },
      };
      this.#pending.add(pending);
      this.#emit(pending);
    });
  }

  /** Sends again whatever has no answer yet, in its order. */
  resend(): void {
    for (const pending of this.#pending) if (!pending.receipt) this.#emit(pending);
  }

  /** Resolves the commands that our state has now reached. */
  release(): void {
    for (const { receipt, settle } of this.#pending)
      if (receipt && receipt.seq <= this.connection.seq()) settle(receipt);
  }

  /** Gives up on everything, because no answer can come any more. */
  close(): void {
    for (const pending of this.#pending) this.#giveUp(pending);
  }

  #giveUp({ settle }: Pending): void {
    settle(new Refusal('timeout', 'No answer came. The command may or may not have been applied.'));
  }

  #emit(pending: Pending): void {
    clearTimeout(pending.retry);
    pending.sendings++;
    const { envelope, laterIds } = pending;
    // A command that changed nothing, or was refused, has left no trace, and must not land behind later ones.
    this.connection.emit({ ...envelope, ...(laterIds.length > 0 && { laterIds }) }, (answer) => {
      if (!this.#pending.has(pending)) return;
      if ('seq' in answer) {
        pending.receipt = answer;
        return pending.log === 'room' ? this.release() : pending.settle(answer);
      }
      const { code } = answer.error;
      if (code === 'timeout' || (pending.sendings > 1 && INCONCLUSIVE.includes(code))) {
        pending.retry = setTimeout(() => this.#emit(pending), RETRY_MS);
      } else if (pending.sendings > 1) {
        // An earlier sending had no clear answer, and may still be on its way, or with another server.
        const message = `The command was sent twice, and may or may not have been applied. The second time: ${answer.error.message}`;
        pending.settle(new Refusal('timeout', message));
      } else {
        pending.settle(refusalFrom(answer.error));
      }
    });
  }
}
