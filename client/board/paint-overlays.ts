import { sameCell, type Cell } from '../../shared/grid.ts';
import { wrappedShifts } from './paint-figures.ts';
import type { Overlay, Placement, Scene } from './scene.ts';

const BRIGHT = '#ffd84a';
const DARK = '#0b1d2c';

/** Strokes the path twice, so that it shows on any ground. The pen is scaled to cells. */
function outline(pen: CanvasRenderingContext2D, colour: string): void {
  Object.assign(pen, { strokeStyle: DARK, lineWidth: 0.19 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: 0.11 }).stroke();
}

function traceArrow(pen: CanvasRenderingContext2D, from: Cell, path: Cell): void {
  const angle = Math.atan2(path.row, path.col);
  const at = (end: Cell, turn: number, length: number): [number, number] => [
    end.col + Math.cos(angle + turn) * length,
    end.row + Math.sin(angle + turn) * length,
  ];
  const tip = { row: from.row + path.row, col: from.col + path.col };
  pen.moveTo(...at(from, 0, 0.55));
  pen.lineTo(tip.col, tip.row);
  pen.moveTo(...at(tip, 2.55, 0.33));
  pen.lineTo(tip.col, tip.row);
  pen.lineTo(...at(tip, -2.55, 0.33));
}

/** Leaves the cell's figure in sight. The corner is never one that the board's edge would cut off. */
function shrinkToCorner(pen: CanvasRenderingContext2D, { cols }: Scene, { row, col }: Cell): void {
  pen.translate(col === cols - 1 ? -0.4 : 0.4, row === 0 ? 0.4 : -0.4);
  pen.scale(0.7, 0.7);
}

function paintOverlay(pen: CanvasRenderingContext2D, scene: Scene, overlay: Overlay): void {
  pen.beginPath();
  switch (overlay.type) {
    case 'ring':
      pen.arc(0, 0, 0.6, 0, Math.PI * 2);
      return outline(pen, BRIGHT);
    case 'target':
      pen.rect(-0.45, -0.45, 0.9, 0.9);
      return outline(pen, '#fff');
    case 'arrow':
      if (overlay.path.row === 0 && overlay.path.col === 0) return;
      for (const shift of wrappedShifts(scene, overlay, overlay.path)) traceArrow(pen, shift, overlay.path);
      return outline(pen, BRIGHT);
    case 'heat':
      if (scene.figures.some((figure) => sameCell(figure, overlay))) shrinkToCorner(pen, scene, overlay);
      pen.fillStyle = `hsl(${50 - 38 * overlay.share} 100% 62% / ${0.6 + 0.25 * overlay.share})`;
      pen.fillRect(-0.5, -0.5, 1, 1);
      // Browsers will not set type a fraction of a pixel high, whatever the scale.
      pen.scale(0.01, 0.01);
      Object.assign(pen, {
        fillStyle: DARK,
        font: '800 62px system-ui, sans-serif',
        textAlign: 'center',
        textBaseline: 'middle',
      });
      return pen.fillText(overlay.text, 0, 4, 90);
  }
}

/** Paints a scene's overlays. */
export function paintOverlays(
  pen: CanvasRenderingContext2D,
  scene: Scene,
  { cell, left, top }: Placement,
): void {
  for (const overlay of scene.overlays ?? []) {
    pen.save();
    pen.setTransform(cell, 0, 0, cell, left + (overlay.col + 0.5) * cell, top + (overlay.row + 0.5) * cell);
    Object.assign(pen, { lineCap: 'round', lineJoin: 'round' });
    paintOverlay(pen, scene, overlay);
    pen.restore();
  }
}
