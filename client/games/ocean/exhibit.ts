// How the ocean behaves in an exhibit, between rounds.
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import { cellAt, indexOf, type Cell } from '../../../shared/grid.ts';
import type { WhoIs } from '../../board/appearance.ts';
import { nameAt } from '../../board/overlays.ts';
import type { Overlay } from '../../board/scene.ts';

/** So many of the newest obstacles have their owner's name on them. */
const MOST_NAMED = 6;

/** The free cell that is nearest to one, or that one if there is none. */
export function waterNear(ocean: Ocean, cell: Cell): Cell {
  const taken = new Set([...ocean.animals, ...ocean.obstacles].map((thing) => indexOf(ocean, thing)));
  const distance = ({ row, col }: Cell): number => Math.hypot(row - cell.row, col - cell.col);
  const water = Array.from({ length: ocean.rows * ocean.cols }, (_, index) =>
    taken.has(index) ? [] : cellAt(ocean, index),
  );
  return water.flat().sort((a, b) => distance(a) - distance(b))[0] ?? cell;
}

/** The names of those who have placed ice last, each on their newest. A player sees only their own. */
export function namesOnIce({ obstacles }: Ocean, whoIs: WhoIs, ownSeat: string | null): Overlay[] {
  const newest = obstacles.filter(
    (ice) => ice.by === (ownSeat ?? ice.by) && ice === obstacles.findLast(({ by }) => by === ice.by),
  );
  return newest.slice(-MOST_NAMED).flatMap((ice) => {
    const owner = whoIs(ice.by ?? '');
    return owner ? nameAt(ice, owner.name, owner.hue) : [];
  });
}
