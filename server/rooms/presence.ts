import { parseStored, type Store } from '../store/store.ts';

/** Who is connected to a room, through one server or through all. */
export interface Attendance {
  readonly online: readonly string[];
  /** Whether a host is calling the roll. */
  readonly rollCall: boolean;
  /** In a roll call, the online seats that have confirmed the latest entries. */
  readonly current: readonly string[];
  readonly spectators: number;
  readonly hosts: number;
  readonly screens: number;
}

/** An empty room. */
const NOBODY: Attendance = { online: [], rollCall: false, current: [], spectators: 0, hosts: 0, screens: 0 };

/** Adds up servers. A seat with tabs on two of them counts once. */
function together(parts: readonly Attendance[]): Attendance {
  return {
    online: [...new Set(parts.flatMap(({ online }) => online))].sort(),
    rollCall: parts.some(({ rollCall }) => rollCall),
    current: [...new Set(parts.flatMap(({ current }) => current))].sort(),
    spectators: parts.reduce((sum, { spectators }) => sum + spectators, 0),
    hosts: parts.reduce((sum, { hosts }) => sum + hosts, 0),
    screens: parts.reduce((sum, { screens }) => sum + screens, 0),
  };
}

const EXCHANGE_MS = 500;
/** Every command asks who is online, and the answer seldom changes. */
const onlineSets = new WeakMap<readonly string[], ReadonlySet<string>>();

/** Who is in which room, over all servers. It is never logged, and a dead server's share expires. */
export class PresenceTracker {
  readonly #here = new Map<string, Attendance>();
  #elsewhere: Record<string, Attendance>[] = [];
  readonly #timer: NodeJS.Timeout | undefined;
  #exchanging: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly node: string,
    private readonly onChange: () => void,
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

  /** The seats that are connected, to any server. */
  online(room: string): ReadonlySet<string> {
    const { online } = this.of(room);
    if (!onlineSets.has(online)) onlineSets.set(online, new Set(online));
    return onlineSets.get(online) ?? new Set();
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
        this.onChange();
      })
      // The last figures stand until the store, which has logged the cause, is back.
      .catch(() => {})
      .finally(() => (this.#exchanging = undefined)));
  }
}
