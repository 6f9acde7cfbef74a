import type { GameName } from '../../shared/games/models.ts';

/** A room that this browser hosts. */
export interface Hosted {
  readonly id: string;
  readonly key: string;
  /** The key that was asked for in place of `key`, until it is known whether the server has taken it. */
  readonly nextKey?: string;
  /** The key before the last renewal. A restored backup or a failover of the database can bring it back. */
  readonly formerKey?: string;
  readonly game: GameName;
  readonly title: string;
  readonly openedAt: number;
}

/** One thing that the browser remembers. Where storage is refused, as in some frames, it lasts until a reload. */
class Remembered<Value> {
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
}

/** The language that was chosen with the switch. */
export const chosenLanguage = new Remembered('language', '');
/** The token of this browser's seat, by room. */
export const seatTokens = new Remembered<Readonly<Record<string, string>>>('seats', {});
/** The latest first. */
export const hostedRooms = new Remembered<readonly Hosted[]>('hosted', []);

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
