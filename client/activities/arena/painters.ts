// What an arena draws besides its sprites.
import type { Cell } from '../../../shared/grid.ts';
import { drawing } from '../../board/drawing.ts';
import { BRIGHT, colourOf, DARK, outline, TYPEFACE, write } from '../../board/painting.ts';
import type { Overlay, Painter } from '../../board/scene.ts';

/** How long points float above a robot. */
export const POP_MS = 900;

/** A short text on a plate above a robot. At the edge of a map of `across` cells it keeps to the inside. */
export function plate(
  text: string,
  colour: string,
  size: number,
  { row, col }: Cell,
  across: number,
): Painter {
  const width = Math.min(8, 0.7 + Array.from(text).length * 0.58) * size;
  const shift = Math.max(0, width / 2 - col - 0.5) - Math.max(0, width / 2 - (across - col - 0.5));
  return (pen) => {
    pen.translate(shift, (0.5 + size * 0.5) * (row < size ? 1 : -1));
    pen.fillStyle = colour;
    pen.fillRect(-width / 2, -size * 0.58, width, size * 1.16);
    write(pen, text, size, width - size * 0.3);
  };
}

/** Points that rise from a cell and fade. With `rise` 0 they stand still. */
export function pop(cell: Cell, points: number, size: number, since: number, rise: number): Overlay {
  return drawing(cell, undefined, (pen) => {
    const share = (performance.now() - since) / POP_MS;
    if (share >= 1) return;
    pen.translate(0, -rise * share);
    pen.scale(size / 100, size / 100);
    Object.assign(pen, {
      globalAlpha: Math.min(1, 3 * (1 - share)),
      font: `900 100px ${TYPEFACE}`,
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle: points >= 100 ? BRIGHT : '#fff',
      strokeStyle: DARK,
      lineWidth: 22,
    }).strokeText(`+${points}`, 0, 0);
    pen.fillText(`+${points}`, 0, 0);
  });
}

/** Arrowheads around a robot, each in a colour and pointing along a way. */
export function pointers(ways: readonly (readonly [way: Cell, colour: string])[]): Painter {
  return (pen) => {
    for (const [{ row, col }, colour] of ways) {
      pen.save();
      pen.rotate(Math.atan2(row, col));
      pen.beginPath();
      for (const [x, y] of [
        [0.85, -0.2],
        [1.2, 0],
        [0.85, 0.2],
      ] as const)
        pen.lineTo(x, y);
      pen.closePath();
      outline(pen, colour, 0.04);
      Object.assign(pen, { fillStyle: colour }).fill();
      pen.restore();
    }
  };
}

/** The halo of one's own robot. Its dark and bright ring is like no colour of a player. */
export function ownHalo(hue: number): Painter {
  return (pen) => {
    pen.arc(0, 0, 0.66, 0, Math.PI * 2);
    Object.assign(pen, { fillStyle: colourOf(hue), strokeStyle: DARK, lineWidth: 0.2 }).fill();
    pen.stroke();
    Object.assign(pen, { strokeStyle: BRIGHT, lineWidth: 0.1 }).stroke();
  };
}
