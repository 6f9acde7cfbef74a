import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** A notification on this channel reads `SENDER LOG`. */
export const WAKE_CHANNEL = 'gridroom';

const CHECK_MS = 1000;

/** Listens for other servers' appends. What it misses while it reconnects, the slow poll finds. */
export class PostgresListener {
  /** Marks our own notifications, which tell us nothing. */
  readonly sender = randomUUID();
  onWake: (log: string) => void = () => {};
  #client: pg.Client | undefined;
  #timer: NodeJS.Timeout | undefined;
  #checking: Promise<void> | undefined;

  constructor(private readonly settings: pg.ClientConfig) {}

  async start(): Promise<void> {
    await this.#check();
    this.#timer = setInterval(() => {
      this.#checking ??= this.#check().finally(() => (this.#checking = undefined));
    }, CHECK_MS);
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#checking;
    await this.#client?.end();
  }

  /** Listening twice is harmless, and a connection that only listens would never notice that it has died. */
  async #check(): Promise<void> {
    try {
      if (!this.#client) {
        this.#client = new pg.Client(this.settings).on('error', () => {});
        this.#client.on('notification', ({ payload = '' }) => {
          const [sender, log] = payload.split(' ');
          if (sender !== this.sender && log) this.onWake(log);
        });
        await this.#client.connect();
      }
      await this.#client.query(`listen ${WAKE_CHANNEL}`);
    } catch {
      this.#client?.end().catch(() => {});
      this.#client = undefined;
    }
  }
}
