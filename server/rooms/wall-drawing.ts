import type { ActivityState, Work } from '../../shared/activities/models.ts';
import { hasPuzzle, isOwnBoard, type OwnState, type WithPuzzle } from '../../shared/activities/own-board.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import { PODIUM_PLACES, type Standing } from '../../shared/activities/scores.ts';
import { picturedSeats, type Totals } from '../../shared/activities/wall.ts';
import {
  packPicture,
  type PackedPicture,
  type PackedWall,
  type WallRow,
} from '../../shared/protocol/packed-wall.ts';
import { lineForOthers } from '../../shared/room/privacy.ts';
import type { RoomState } from '../../shared/room/state.ts';

/** The three walls of one activity. */
export interface Walls {
  /** Everything. */
  readonly host: PackedWall;
  /** What the projector shows. */
  readonly audience: PackedWall;
  /** The totals and the podium. The pictures would show them each other's answers. */
  readonly players: PackedWall;
}

const pictures = new WeakMap<OwnState, PackedPicture>();

function pictureOf(activity: WithPuzzle, own: OwnState): PackedPicture {
  const packed = pictures.get(own) ?? packPicture(activity, own);
  pictures.set(own, packed);
  return packed;
}

function totalsOf({ results }: ActivityState, standings: readonly Standing[]): Totals {
  const solved: Record<string, number> = {};
  for (const line of standings)
    for (const name of Object.keys(line.solved ?? {})) solved[name] = (solved[name] ?? 0) + 1;
  const playing = standings.filter(({ tookPart }) => tookPart);
  const scored = playing.filter(({ score }) => score !== null).length;
  return { finished: !!results, tookPart: playing.length, scored, solved };
}

/** Whether the projector shows a line's score: on the podium, or until then among the better half of the boards. */
function isScoreShown(
  activity: ActivityState,
  { rank, tookPart, onPodium }: Standing,
  all: readonly Standing[],
): boolean {
  if (activity.results || !hasPuzzle(activity) || rank === null || !tookPart) return !!onPodium;
  return rank <= PODIUM_PLACES.length || (rank <= all.length / 2 && rank !== all.at(-1)?.rank);
}

/** Draws the walls of the activity on the projector. Removed seats are on none. */
export function drawWalls(
  room: RoomState,
  activity: ActivityState,
  standings: readonly Standing[],
  workBySeat: ReadonlyMap<string, Work>,
): Walls {
  const { own } = rulesOf(activity.kind);
  const present = standings.filter(({ rank }) => rank !== null);
  const pictured = new Set(
    hasPuzzle(activity)
      ? picturedSeats(
          activity,
          present.map(({ seat }) => seat),
        )
      : [],
  );
  const places = new Map(room.seats.map(({ id }, place) => [id, place]));
  const untouched = own?.begin(activity);
  const totals = totalsOf(activity, present);
  const newWall = (): PackedWall & {
    rows: Record<string, WallRow>;
    motions: Record<string, readonly number[]>;
  } => ({
    activityId: activity.id,
    totals,
    rows: {},
    motions: {},
  });
  const [host, audience, players] = [newWall(), newWall(), newWall()];

  for (const standing of present) {
    const { seat, earnedAs = seat, rank, ...whole } = standing;
    const { rank: _, ...score } = lineForOthers(standing);
    const ranked = activity.results && { rank };
    const place = places.get(seat) ?? -1;
    const work = workBySeat.get(earnedAs) ?? untouched;
    const packed =
      work && isOwnBoard(work) && hasPuzzle(activity) && pictured.has(seat)
        ? pictureOf(activity, work)
        : undefined;
    const draw = (wall: typeof host, row: WallRow, picture: PackedPicture | undefined): void => {
      if (picture || Object.keys(row).length > 0)
        wall.rows[place] = { ...row, ...(picture && { picture: picture.picture }) };
      if (picture?.digits) wall.motions[place] = picture.digits;
    };
    draw(host, { ...whole, ...ranked, ...(work && own?.tile?.(activity, work, true)) }, packed);
    if (standing.onPodium) draw(players, { ...score, ...ranked }, undefined);

    const isInSpotlight = activity.spotlight?.seat === seat;
    const shown = isScoreShown(activity, standing, present)
      ? { ...score, ...ranked }
      : isInSpotlight && { ...score, rank: null };
    if (activity.results) draw(audience, { ...shown }, isInSpotlight ? packed : undefined);
    // A board that has no picture still has its place on the wall.
    else
      draw(
        audience,
        {
          ...(hasPuzzle(activity) && { score: null }),
          ...shown,
          ...(work && own?.tile?.(activity, work, false)),
        },
        packed,
      );
  }
  return { host, audience, players };
}
