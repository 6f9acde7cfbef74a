import type { Cell } from '../../shared/grid.ts';
import type { Painter, Placement, Scene } from './scene.ts';

/** The colour that marks what matters. */
export const BRIGHT = '#ffd84a';
/** The colour of outlines and letters. */
export const DARK = '#0b1d2c';

/** The pages' typeface, for a canvas. */
export const TYPEFACE = '"Nunito Variable", sans-serif';

/** A player's colour. */
export function colourOf(hue: number): string {
  return `hsl(${hue} 90% 62%)`;
}

/** Runs a painter on a cell. */
export function paintAt(
  pen: CanvasRenderingContext2D,
  scene: Scene,
  at: Cell,
  { cell, left, top }: Placement,
  paint: Painter,
): void {
  pen.save();
  pen.setTransform(cell, 0, 0, cell, left + (at.col + 0.5) * cell, top + (at.row + 0.5) * cell);
  Object.assign(pen, { lineCap: 'round', lineJoin: 'round' }).beginPath();
  paint(pen, scene);
  pen.restore();
}

/** Strokes the path twice, so that it shows on any ground. */
export function outline(pen: CanvasRenderingContext2D, colour: string, width = 0.11): void {
  Object.assign(pen, { strokeStyle: DARK, lineWidth: width + 0.08 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

/** Writes at the origin, in letters of a size in cells. It leaves the pen scaled to hundredths of that size. */
export function write(pen: CanvasRenderingContext2D, text: string, size: number, width = 0.9): void {
  // Browsers will not set type a fraction of a pixel high, whatever the scale.
  pen.scale(size / 100, size / 100);
  Object.assign(pen, {
    fillStyle: DARK,
    font: `800 100px ${TYPEFACE}`,
    textAlign: 'center',
    textBaseline: 'middle',
  });
  pen.fillText(text, 0, 6, (width * 100) / size);
}
