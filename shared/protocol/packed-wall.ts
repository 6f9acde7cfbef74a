import { activityModel, type ActivityState, type OnTile } from '../activities/models.ts';
import { hasPuzzle, type Attempt, type WithPuzzle } from '../activities/own-board.ts';
import { rank, type SeatScore } from '../activities/scores.ts';
import { sketchOf, tileSketchOf, type Sketch, type Tile, type Wall } from '../activities/wall.ts';
import { modelOf } from '../games/models.ts';
import type { Seat } from '../room/state.ts';
import { digitsBetween, patchBetween, patched, patchedDigits, type Patch } from './patch.ts';

/** A tile's picture. Without a `turn`, that and the pieces that move are in the seat's motion. */
type Picture = Omit<Sketch, 'turn'> & { readonly turn?: number };

/** A tile without its seat. It has a rank only in the results: before them, one new score would change them all. */
export type WallRow = Omit<SeatScore, 'seat'> &
  OnTile & { readonly rank?: number; readonly picture?: Picture };

/** A wall in the form of which little changes from one to the next. A seat is its place among the room's. */
export interface PackedWall {
  readonly activityId: string;
  readonly rows: Readonly<Record<string, WallRow>>;
  readonly motions: Readonly<Record<string, readonly number[]>>;
}

/** What takes one packed wall to the next. */
export interface WallChanges {
  /** Given if these are changes to an empty wall, which takes the place of the last. */
  readonly activityId?: string;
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
  { rows, motions }: PackedWall,
): Wall {
  const tiles = new Map<string, Omit<Tile, 'rank'>>();
  seats.forEach(({ id: seat }, place) => {
    if (!rows[place]) return;
    const { picture, ...line } = rows[place];
    tiles.set(seat, {
      seat,
      ...line,
      ...(picture && hasPuzzle(activity) && unpackPicture(activity, picture, motions[place] ?? [])),
    });
  });
  // Results keep the ranks that they were given, though a player above has since been removed.
  const ranked = rank([...tiles.values()], activityModel(activity.kind).compare).map((tile) => ({
    ...tile,
    ...tiles.get(tile.seat),
  }));
  return { activityId: activity.id, tiles: ranked };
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
  if (before && !rows && motions.length === 0) return undefined;
  return {
    ...(!before && { activityId: wall.activityId }),
    ...(rows && { rows }),
    ...(motions.length > 0 && { motions: Object.fromEntries(motions) }),
  };
}

/** What some changes make of the last wall. */
export function changedWall(last: PackedWall | undefined, changes: WallChanges): PackedWall {
  const { activityId = '' } = changes;
  const before = last && !activityId ? last : { activityId, rows: {}, motions: {} };
  const motions: Record<string, readonly number[]> = { ...before.motions };
  for (const [place, text] of Object.entries(changes.motions ?? {}))
    motions[place] = patchedDigits(motions[place] ?? [], text);
  return { activityId: before.activityId, rows: patched(before.rows, changes.rows ?? {}), motions };
}
