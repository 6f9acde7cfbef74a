import type { Store } from '../store/store.ts';
import { parseStored } from '../store/stored.ts';
import { NOBODY, together, type Attendance } from './attendance.ts';

const EXCHANGE_MS = 500;

/** Who is in which room, over all servers. It is never logged, and a dead server's share expires. */
export class PresenceBook {
  readonly #here = new Map<string, Attendance>();
  #elsewhere: Record<string, Attendance>[] = [];
  readonly #timer: NodeJS.Timeout | undefined;
  #exchanging: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly node: string,
    private readonly onNews: () => void,
  ) {
    if (store.isShared) this.#timer = setInterval(() => void this.#exchange(), EXCHANGE_MS);
  }

  /** Notes who is connected to this server, or that nobody is. */
  note(room: string, attendance: Attendance | undefined): void {
    if (attendance) this.#here.set(room, attendance);
    else this.#here.delete(room);
  }

  of(room: string): Attendance {
    const here = this.#here.get(room) ?? NOBODY;
    const others = this.#elsewhere.flatMap((rooms) => rooms[room] ?? []);
    return others.length === 0 ? here : together([here, ...others]);
  }

  /** Withdraws this server's viewers at once, rather than letting them expire. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#here.clear();
    await this.#exchanging;
    await this.#exchange();
  }

  #exchange(): Promise<void> {
    return (this.#exchanging ??= this.store
      .exchangePresence(this.node, JSON.stringify(Object.fromEntries(this.#here)))
      .then((others) => {
        this.#elsewhere = others.map((json) => parseStored<Record<string, Attendance>>(json));
        this.onNews();
      })
      // The last news stands until the store, which has logged the cause, is back.
      .catch(() => {})
      .finally(() => (this.#exchanging = undefined)));
  }
}
