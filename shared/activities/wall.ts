import { modelOf } from '../games/models.ts';
import { indexOf } from '../grid.ts';
import type { OnTile } from './models.ts';
import type { Attempt, WithPuzzle } from './own-board.ts';
import type { Standing } from './scores.ts';

/** A board in few bytes: for each kind of piece, the numbers of the cells that hold one. */
export type Thumbnail = Readonly<Record<string, readonly number[]>>;

/** An attempt, as far as it takes to draw it. */
export interface Sketch {
  readonly thumbnail: Thumbnail;
  readonly turn: number;
  readonly route: string;
}

/** One player on the wall. */
export interface Tile extends Standing, Partial<Sketch>, OnTile {}

/** How everyone stands in an activity, the best first. */
export interface Wall {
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
