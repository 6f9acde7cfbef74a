import type { Cell } from '../../shared/grid.ts';
import { positionOn, progress, type Motion } from './motion.ts';
import { paintAt } from './painting.ts';
import type { Figure, Placement, Scene } from './scene.ts';
import { bitmapOf } from './sprites.ts';

function paintFigure(
  pen: CanvasRenderingContext2D,
  scene: Scene,
  figure: Figure,
  at: Cell,
  placement: Placement,
): void {
  const { cell, left, top } = placement;
  const size = Math.round(cell * (figure.scale ?? 1));
  const x = Math.round(left + at.col * cell + (cell - size) / 2);
  const y = Math.round(top + at.row * cell + (cell - size) / 2);
  if (x < -size || y < -size || x > pen.canvas.width || y > pen.canvas.height) return;
  const bitmap = bitmapOf(figure, size);
  if (figure.faint) pen.globalAlpha = 0.5;
  if (figure.below) paintAt(pen, scene, at, placement, figure.below);
  if (bitmap) pen.drawImage(bitmap, x, y);
  if (figure.above) paintAt(pen, scene, at, placement, figure.above);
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
  if (trips) for (const figure of motion?.gone ?? []) paintFigure(pen, scene, figure, figure, placement);
  for (const figure of scene.figures)
    if (!trips?.has(figure.id)) paintFigure(pen, scene, figure, figure.at?.(now) ?? figure, placement);

  for (const figure of trips ? scene.figures : []) {
    const trip = trips?.get(figure.id);
    if (!trip) continue;
    const { row, col } = positionOn(trip, share);
    for (const shift of trip.returns || !figure.path
      ? [{ row: 0, col: 0 }]
      : wrappedShifts(scene, trip.from, trip.by)) {
      paintFigure(pen, scene, figure, { row: row + shift.row, col: col + shift.col }, placement);
    }
  }
  if (!trips && splashes < 1)
    for (const figure of motion?.gone ?? []) paintSplash(pen, figure, splashes, placement);
}
