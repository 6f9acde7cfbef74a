import { activityModel, type ActivityState, type OnTile } from '../activities/models.ts';
import { hasPuzzle, type Attempt, type WithPuzzle } from '../activities/own-board.ts';
import { hasScored, rank } from '../activities/scores.ts';
import {
  sketchOf,
  tileSketchOf,
  type ShownLine,
  type Sketch,
  type Tile,
  type Totals,
  type Wall,
} from '../activities/wall.ts';
import { modelOf } from '../games/models.ts';
import type { Seat } from '../room/state.ts';
import { digitsBetween, patchBetween, patched, patchedDigits, type Patch } from './patch.ts';

/** A tile's picture. Without a `turn`, that and the pieces that move are in the seat's motion. */
type Picture = Omit<Sketch, 'turn'> & { readonly turn?: number };

/** A tile without its seat. It has a rank only in the results: before them, one new score would change them all. */
export type WallRow = Partial<ShownLine> & OnTile & { readonly picture?: Picture };

/** A wall in the form of which little changes from one to the next. A seat is its place among the room's. */
export interface PackedWall {
  readonly activityId: string;
  readonly totals: Totals;
  readonly rows: Readonly<Record<string, WallRow>>;
  readonly motions: Readonly<Record<string, readonly number[]>>;
}

/** What takes one packed wall to the next. */
export interface WallChanges {
  /** Given if these are changes to an empty wall, which takes the place of the last. */
  readonly activityId?: string;
  readonly totals?: Totals;
  readonly rows?: Patch;
  readonly motions?: Readonly<Record<string, string>>;
}

/** An attempt's share of a packed wall. */
export interface PackedPicture {
  readonly picture: Picture;
  readonly digits?: readonly number[];
}

/** Packs one attempt at an activity's puzzle. */
export function packPicture({ puzzle }: WithPuzzle, attempt: Attempt): PackedPicture {
  const { motion } = modelOf(puzzle);
  const sketch = tileSketchOf(attempt);
  const digits = motion?.pack(puzzle, attempt.board);
  if (!digits) return { picture: sketch };
  const still = Object.entries(sketch.thumbnail).filter(([kind]) => !motion?.kinds.includes(kind));
  return { picture: { thumbnail: Object.fromEntries(still), route: sketch.route }, digits };
}

function unpackPicture({ puzzle }: WithPuzzle, picture: Picture, digits: readonly number[]): Sketch {
  const { motion } = modelOf(puzzle);
  if (!motion || picture.turn !== undefined) return { turn: 0, ...picture };
  const { thumbnail, turn } = sketchOf({ board: motion.unpack(puzzle, digits), route: '' });
  const moving = Object.entries(thumbnail).filter(([kind]) => motion.kinds.includes(kind));
  return { ...picture, turn, thumbnail: { ...picture.thumbnail, ...Object.fromEntries(moving) } };
}

/** The wall that a packed one stands for. */
export function unpackWall(
  activity: ActivityState,
  seats: readonly Seat[],
  { totals, rows, motions }: PackedWall,
): Wall {
  const tiles = seats.flatMap(({ id: seat }, place) => {
    if (!rows[place]) return [];
    const { picture, ...line } = rows[place];
    const sketch = picture && hasPuzzle(activity) && unpackPicture(activity, picture, motions[place] ?? []);
    return { seat, score: null, tookPart: false, ...line, ...sketch };
  });
  const told = new Map(tiles.flatMap(({ seat, rank }) => (rank === undefined ? [] : [[seat, { rank }]])));
  // Until the results, the scores that a viewer is told are the best ones, so it can rank those itself.
  const ranked = rank(tiles, activityModel(activity.kind).compare).map((tile): Tile => ({
    ...tile,
    ...(hasScored(tile) ? told.get(tile.seat) : { rank: null }),
  }));
  return { activityId: activity.id, ...totals, tiles: ranked };
}

/** Nothing if the two are the same. */
export function wallChanges(last: PackedWall | undefined, wall: PackedWall): WallChanges | undefined {
  const before = last?.activityId === wall.activityId ? last : undefined;
  const rows = patchBetween(before?.rows ?? {}, wall.rows);
  const motions = Object.keys({ ...before?.motions, ...wall.motions }).flatMap((place) => {
    const [old = [], digits = []] = [before?.motions[place], wall.motions[place]];
    const text = old === digits ? undefined : digitsBetween(old, digits);
    return text ? [[place, text] as const] : [];
  });
  const hasNewTotals = JSON.stringify(before?.totals) !== JSON.stringify(wall.totals);
  if (!hasNewTotals && !rows && motions.length === 0) return undefined;
  return {
    ...(!before && { activityId: wall.activityId }),
    ...(hasNewTotals && { totals: wall.totals }),
    ...(rows && { rows }),
    ...(motions.length > 0 && { motions: Object.fromEntries(motions) }),
  };
}

const NO_TOTALS: Totals = { finished: false, tookPart: 0, scored: 0, solved: {} };

/** What some changes make of the last wall. */
export function changedWall(last: PackedWall | undefined, changes: WallChanges): PackedWall {
  const { activityId = '' } = changes;
  const before = last && !activityId ? last : { activityId, totals: NO_TOTALS, rows: {}, motions: {} };
  const motions: Record<string, readonly number[]> = { ...before.motions };
  for (const [place, text] of Object.entries(changes.motions ?? {}))
    motions[place] = patchedDigits(motions[place] ?? [], text);
  const { totals = before.totals, rows = {} } = changes;
  return { activityId: before.activityId, totals, rows: patched(before.rows, rows), motions };
}
