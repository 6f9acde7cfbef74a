import type { Cell } from '../../shared/grid.ts';
import { outline } from './painting.ts';
import type { Overlay, Painter } from './scene.ts';

/** The colour of danger and loss. */
export const DANGER = '#ff6b5e';

/** An overlay that is painted with the pen at a cell. */
export function drawing(
  { row, col }: Cell,
  label: string | undefined,
  paint: Painter,
  isBelow = false,
): Overlay {
  return { type: 'drawing', row, col, label, paint, isBelow };
}

/** A cross over a cell. */
export function cross(cell: Cell, label: string): Overlay {
  return drawing(cell, label, (pen) => {
    for (const side of [-0.34, 0.34]) {
      pen.moveTo(side, -0.34);
      pen.lineTo(-side, 0.34);
    }
    outline(pen, DANGER, 0.13);
  });
}
