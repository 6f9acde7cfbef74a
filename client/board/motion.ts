import { sameCell, type Cell } from '../../shared/grid.ts';
import type { Figure, Scene } from './scene.ts';

/** Beyond this, motion explains nothing and only costs frames. */
const MOST_MOVING = 250;
const LONGEST_MS = 380;
const SPLASH_MS = 380;
const NUDGE_MS = 220;

/** A figure's trip. One that only nudges comes back to where it began. */
export interface Trip {
  readonly from: Cell;
  readonly by: Cell;
  readonly returns?: boolean;
}

/** What is moving on a board. */
export interface Motion {
  readonly began: number;
  readonly lasts: number;
  readonly trips: ReadonlyMap<string, Trip>;
  /** The figures that have left. Each stays until the others land, and then goes with a splash. */
  readonly gone: readonly Figure[];
}

/** The motion from one scene to the next, done before another is likely to come `afterMs` later. */
export function motionBetween(before: Scene, after: Scene, now: number, afterMs: number): Motion | undefined {
  const gone = new Map(before.figures.map((figure) => [figure.id, figure]));
  const trips = new Map<string, Trip>();
  for (const figure of after.figures) {
    const old = gone.get(figure.id);
    gone.delete(figure.id);
    if (!old || figure.isGhost || sameCell(old, figure)) continue;
    trips.set(figure.id, {
      from: old,
      by: figure.path ?? { row: figure.row - old.row, col: figure.col - old.col },
    });
    if (trips.size > MOST_MOVING) return undefined;
  }
  if (gone.size > MOST_MOVING) return undefined;
  const lasts = trips.size === 0 ? 1 : Math.min(LONGEST_MS, afterMs * 0.8);
  return { began: now, lasts, trips, gone: [...gone.values()].filter(({ isGhost }) => !isGhost) };
}

/** A small push towards a cell that would not let the figure in. */
export function nudge(figure: Figure, towards: Cell, now: number): Motion {
  const trip = { from: figure, by: { row: towards.row * 0.25, col: towards.col * 0.25 }, returns: true };
  return { began: now, lasts: NUDGE_MS, trips: new Map([[figure.id, trip]]), gone: [] };
}

/** How far the trips and the splashes have got, each from 0 to 1. */
export function progress({ began, lasts, gone }: Motion, now: number): { trips: number; splashes: number } {
  const clamp = (share: number): number => Math.min(1, Math.max(0, share));
  return {
    trips: clamp((now - began) / lasts),
    splashes: gone.length > 0 ? clamp((now - began - lasts) / SPLASH_MS) : 1,
  };
}

/** Where a trip has got to, in cells, with the height of its hop taken off the row. */
export function positionOn({ from, by, returns }: Trip, share: number): Cell {
  const arc = Math.sin(share * Math.PI);
  const along = returns ? arc : share * share * (3 - 2 * share);
  return { row: from.row + by.row * along - (returns ? 0 : arc * 0.22), col: from.col + by.col * along };
}
