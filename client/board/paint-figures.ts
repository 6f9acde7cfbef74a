import type { Cell } from '../../shared/grid.ts';
import { positionOn, progress, type Motion } from './motion.ts';
import type { Figure, Placement, Scene } from './scene.ts';
import { bitmapOf } from './sprites.ts';

/** Below this many device pixels, a cell has no room for a badge's letters. */
const SMALLEST_LETTERED = 24;

function paintBadge(
  pen: CanvasRenderingContext2D,
  { hue, text }: NonNullable<Figure['badge']>,
  x: number,
  y: number,
  cell: number,
): void {
  pen.beginPath();
  pen.arc(x + cell * 0.66, y + cell * 0.66, cell * 0.3, 0, Math.PI * 2);
  Object.assign(pen, { fillStyle: `hsl(${hue} 85% 70%)`, strokeStyle: '#0b1d2c', lineWidth: cell * 0.04 });
  pen.fill();
  pen.stroke();
  if (cell < SMALLEST_LETTERED) return;
  Object.assign(pen, { fillStyle: '#0b1d2c', textAlign: 'center', textBaseline: 'middle' });
  pen.font = `700 ${cell * 0.33}px system-ui, sans-serif`;
  pen.fillText(text, x + cell * 0.66, y + cell * 0.68, cell * 0.52);
}

function paintFigure(
  pen: CanvasRenderingContext2D,
  figure: Figure,
  at: Cell,
  { cell, left, top }: Placement,
): void {
  const x = Math.round(left + at.col * cell);
  const y = Math.round(top + at.row * cell);
  if (x < -cell || y < -cell || x > pen.canvas.width || y > pen.canvas.height) return;
  const bitmap = bitmapOf(figure.sprite, Math.round(cell), figure.flipped);
  if (figure.faint) pen.globalAlpha = 0.5;
  if (bitmap) pen.drawImage(bitmap, x, y);
  if (figure.badge) paintBadge(pen, figure.badge, x, y, cell);
  if (figure.faint) pen.globalAlpha = 1;
}

function paintSplash(
  pen: CanvasRenderingContext2D,
  at: Cell,
  share: number,
  { cell, left, top }: Placement,
): void {
  const x = left + (at.col + 0.5) * cell;
  const y = top + (at.row + 0.5) * cell;
  const reach = cell * (0.35 + 0.75 * Math.sqrt(share));
  pen.save();
  Object.assign(pen, {
    globalAlpha: 1 - share,
    strokeStyle: '#fff',
    fillStyle: '#fff',
    lineWidth: cell * 0.08,
  });
  pen.beginPath();
  pen.arc(x, y, reach * 0.7, 0, Math.PI * 2);
  pen.stroke();
  for (let drop = 0; drop < 8; drop++) {
    const angle = (drop * Math.PI) / 4;
    pen.beginPath();
    pen.arc(x + Math.cos(angle) * reach, y + Math.sin(angle) * reach, cell * 0.08, 0, Math.PI * 2);
    pen.fill();
  }
  pen.restore();
}

/** The shifts by which something that crosses an edge is also seen on the far side. */
export function wrappedShifts({ rows, cols }: Scene, from: Cell, by: Cell): Cell[] {
  const shifts = (end: number, extent: number): number[] =>
    end < 0 ? [0, extent] : end >= extent ? [0, -extent] : [0];
  return shifts(from.row + by.row, rows).flatMap((row) =>
    shifts(from.col + by.col, cols).map((col) => ({ row, col })),
  );
}

/** Paints a scene's figures as they are at a moment of its motion, those that move on top. */
export function paintFigures(
  pen: CanvasRenderingContext2D,
  scene: Scene,
  placement: Placement,
  motion?: Motion,
  now = 0,
): void {
  const { trips: share, splashes } = motion ? progress(motion, now) : { trips: 1, splashes: 1 };
  const trips = share < 1 ? motion?.trips : undefined;
  if (trips) for (const figure of motion?.gone ?? []) paintFigure(pen, figure, figure, placement);
  for (const figure of scene.figures) if (!trips?.has(figure.id)) paintFigure(pen, figure, figure, placement);

  for (const figure of trips ? scene.figures : []) {
    const trip = trips?.get(figure.id);
    if (!trip) continue;
    const { row, col } = positionOn(trip, share);
    for (const shift of trip.returns ? [{ row: 0, col: 0 }] : wrappedShifts(scene, trip.from, trip.by)) {
      paintFigure(pen, figure, { row: row + shift.row, col: col + shift.col }, placement);
    }
  }
  if (!trips && splashes < 1)
    for (const figure of motion?.gone ?? []) paintSplash(pen, figure, splashes, placement);
}
