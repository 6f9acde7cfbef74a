import type { Board, BoardName } from '../../shared/games/models.ts';

/** A room that this browser hosts. */
export interface Hosted {
  readonly id: string;
  readonly key: string;
  /** The key that was asked for in place of `key`, until it is known whether the server has taken it. */
  readonly nextKey?: string;
  /** The key before the last renewal. A restored backup or a failover of the database can bring it back. */
  readonly formerKey?: string;
  readonly game: BoardName;
  readonly title: string;
  readonly openedAt: number;
  /** The room in which the class was when this one was forked from it. */
  readonly forkedFrom?: string | undefined;
  /** It is left out of the list on the home page, and its key is kept. */
  readonly isHidden?: boolean;
}

/** A board in the editor, and what the reader has to say about it. */
export interface ScenarioDraft {
  readonly board: Board;
  /** The rules that its author has chosen, even if the board does not fit them yet. */
  readonly rules?: string | undefined;
  readonly problems: readonly string[];
  /** The lines of its file that were not understood. */
  readonly unread: readonly string[];
}

/** One thing that the browser remembers. Where storage is refused, as in some frames, it lasts until a reload. */
export class Remembered<Value> {
  constructor(
    private readonly name: string,
    private fallback: Value,
  ) {}

  get(): Value {
    try {
      return JSON.parse(localStorage.getItem(`gridroom:${this.name}`) ?? 'null') ?? this.fallback;
    } catch {
      return this.fallback;
    }
  }

  set(value: Value): void {
    try {
      localStorage.setItem(`gridroom:${this.name}`, JSON.stringify(value));
    } catch {
      this.fallback = value;
    }
  }

  /** Calls back when another tab has changed it, and when this page comes back. Returns the way to stop. */
  watch(listener: () => void): () => void {
    const onEvent = (event: StorageEvent | PageTransitionEvent): void => {
      if ('key' in event ? event.key === `gridroom:${this.name}` : event.persisted) listener();
    };
    addEventListener('storage', onEvent);
    addEventListener('pageshow', onEvent);
    return () => {
      removeEventListener('storage', onEvent);
      removeEventListener('pageshow', onEvent);
    };
  }
}

/** The language that was chosen with the switch. */
export const chosenLanguage = new Remembered('language', '');
/** Whether the projector's sound has been turned off. */
export const soundIsOff = new Remembered('muted', false);

/** The token of this browser's seat, by room. */
export const seatTokens = new Remembered<Readonly<Record<string, string>>>('seats', {});
/** The latest first. */
export const hostedRooms = new Remembered<readonly Hosted[]>('hosted', []);

/** The key of the server's owner, if this browser has opened their link. */
export const ownerKey = new Remembered('owner', '');

/** The last few versions of what was in each game's editor, the latest last. */
export const editorDrafts = new Remembered<Partial<Record<BoardName, readonly ScenarioDraft[]>>>(
  'editor',
  {},
);

/** Makes a token this browser's seat in a room, or with none gives the seat up. */
export function keepSeat(room: string, token: string | undefined): void {
  const { [room]: _, ...others } = seatTokens.get();
  seatTokens.set(token === undefined ? others : { ...others, [room]: token });
}

/** Changes what is known of a hosted room. */
export function updateHosted(id: string, changes: Partial<Hosted>): void {
  hostedRooms.set(hostedRooms.get().map((room) => (room.id === id ? { ...room, ...changes } : room)));
}

/** Takes a room off the list of hosted ones. */
export function forgetHosted(id: string): void {
  hostedRooms.set(hostedRooms.get().filter((room) => room.id !== id));
}

/** Puts a room at the top of the list of hosted ones. */
export function rememberHosted(room: Omit<Hosted, 'openedAt'>): void {
  hostedRooms.set([
    { ...room, openedAt: Date.now() },
    ...hostedRooms.get().filter(({ id }) => id !== room.id),
  ]);
}
