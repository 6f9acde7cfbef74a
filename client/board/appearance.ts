import type { Counter } from '../components/counter-list.ts';
import type { Ground, Scene } from './scene.ts';

/** A line of the chart: one column of the room's history. */
export interface Series {
  readonly column: string;
  readonly label: string;
  /** It gets an axis of its own, on the right. */
  readonly isApart?: boolean;
}

/** The player behind an author's id, as others know them. */
export type WhoIs = (author: string) => { readonly name: string; readonly hue: number } | undefined;

/** How a game looks and what its things are called. Its words follow the page's language. */
export interface Appearance<Board> {
  readonly ground: Ground;
  /** By the kind of piece. */
  readonly sprites: Readonly<Record<string, string>>;
  name(): string;
  kindName(kind: string): string;
  turnName(turn: number): string;
  scene(board: Board, whoIs?: WhoIs): Scene;
  counters(board: Board): Counter[];
  /** What a screen reader should hear of besides the counters, whenever it changes. */
  summary(board: Board): string;
  series(board: Board): Series[];
  /** What one of the game's parameters, conditions or columns of history is called. */
  numberName?(name: string): string;
}
