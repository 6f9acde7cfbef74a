import type { Cell } from '../../shared/grid.ts';
import { wrappedShifts } from './paint-figures.ts';
import { BRIGHT, outline, paintAt } from './painting.ts';
import type { Overlay, Placement, Scene } from './scene.ts';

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

function paintOverlay(pen: CanvasRenderingContext2D, scene: Scene, overlay: Overlay): void {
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
    case 'drawing':
      return overlay.paint(pen, scene);
  }
}

/** Paints those of a scene's overlays that lie below its figures, or the others. */
export function paintOverlays(
  pen: CanvasRenderingContext2D,
  scene: Scene,
  placement: Placement,
  layer: 'below' | 'above',
): void {
  for (const overlay of scene.overlays ?? []) {
    const isBelow = overlay.type === 'drawing' && overlay.isBelow;
    if (layer === (isBelow ? 'below' : 'above'))
      paintAt(pen, scene, overlay, placement, () => paintOverlay(pen, scene, overlay));
  }
}
