import { modelOf } from '../games/models.ts';
import { indexOf } from '../grid.ts';
import type { OnTile } from './models.ts';
import type { Attempt, WithPuzzle } from './own-board.ts';
import type { Score, Standing } from './scores.ts';

/** A board in few bytes: for each kind of piece, the numbers of the cells that hold one. */
export type Thumbnail = Readonly<Record<string, readonly number[]>>;

/** An attempt, as far as it takes to draw it. */
export interface Sketch {
  readonly thumbnail: Thumbnail;
  readonly turn: number;
  readonly route: string;
}

/** What a viewer is told of a line of the ranking. Of another's, anyone but the host learns at most the score. */
export type ShownLine = Score & Partial<Omit<Standing, 'seat'>>;

/** One player on the wall. Whose score is kept from this viewer has none, and no rank. */
export interface Tile extends ShownLine, Partial<Sketch>, OnTile {
  readonly seat: string;
}

/** How the class as a whole stands. */
export interface Totals {
  /** Whether the wall holds the results. */
  readonly finished: boolean;
  readonly tookPart: number;
  /** How many have a score, which in a Race means that they have finished it. */
  readonly scored: number;
  /** How many have solved each challenge, in an activity that has several. */
  readonly solved: Readonly<Record<string, number>>;
}

/** How everyone stands in an activity, as far as a viewer may know, the best first. */
export interface Wall extends Totals {
  readonly activityId: string;
  readonly tiles: readonly Tile[];
}

/** Keeps the wall a small message. Tiles further down go without a picture. */
const MOST_PIECES = 8000;

/** A tile shows only the end of a route. */
const ROUTE_ON_TILE = 60;

/** An attempt's sketch. */
export function sketchOf({ board, route }: Pick<Attempt, 'board' | 'route'>): Sketch {
  const model = modelOf(board);
  const size = model.size(board);
  const thumbnail: Record<string, number[]> = {};
  for (const piece of model.pieces(board)) (thumbnail[piece.kind] ??= []).push(indexOf(size, piece));
  return { thumbnail, turn: model.turn(board), route };
}

/** How many of the best tiles have a picture. */
function picturedTiles({ puzzle }: WithPuzzle): number {
  return Math.ceil(MOST_PIECES / (modelOf(puzzle).pieces(puzzle).length || 1));
}

/** An attempt's sketch, as a tile has it. */
export function tileSketchOf({ board, route }: Attempt): Sketch {
  return sketchOf({ board, route: route.slice(-ROUTE_ON_TILE) });
}

/** Of the seats in the order of their ranks, those with a picture. The board in the spotlight always has one. */
export function picturedSeats(activity: WithPuzzle, seats: readonly string[]): readonly string[] {
  const pictured = picturedTiles(activity);
  return seats.filter((seat, place) => place < pictured || seat === activity.spotlight?.seat);
}
