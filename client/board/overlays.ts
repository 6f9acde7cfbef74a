import { cellName, sameCell, type Cell, type Size } from '../../shared/grid.ts';
import { drawing } from './drawing.ts';
import { wrappedShifts } from './paint-figures.ts';
import { colourOf, DARK, outline, write } from './painting.ts';
import type { Overlay, Painter, Scene } from './scene.ts';

/** Leaves the cell's figure in sight. The corner is never one that the board's edge would cut off. */
function makeWay(pen: CanvasRenderingContext2D, scene: Scene, cell: Cell, side = 1): void {
  if (!scene.figures.some((figure) => sameCell(figure, cell))) return;
  const isAtEdge = cell.col === (side > 0 ? scene.cols - 1 : 0);
  pen.translate((isAtEdge ? -0.4 : 0.4) * side, cell.row === 0 ? 0.4 : -0.4);
  pen.scale(0.7, 0.7);
}

/** For each cell that occurs in a list, a square with how often it does. */
export function heatMap(cells: readonly Cell[], label: (count: number) => string): Overlay[] {
  const counts = new Map<string, { cell: Cell; count: number }>();
  for (const cell of cells)
    counts.set(cellName(cell), { cell, count: (counts.get(cellName(cell))?.count ?? 0) + 1 });
  const most = Math.max(...Array.from(counts.values(), ({ count }) => count));
  return Array.from(counts.values(), ({ cell, count }) =>
    drawing(cell, label(count), (pen, scene) => {
      makeWay(pen, scene, cell);
      pen.fillStyle = `hsl(${52 - (44 * count) / most} 100% 64% / ${0.7 + (0.3 * count) / most})`;
      pen.fillRect(-0.5, -0.5, 1, 1);
      write(pen, String(count), 0.62);
    }),
  );
}

/** A numbered stop on a trail. */
export function waypoint(cell: Cell, text: string, colour: string, label?: string): Overlay {
  return drawing(cell, label, (pen, scene) => {
    makeWay(pen, scene, cell, -1);
    pen.arc(0, 0, 0.4, 0, Math.PI * 2);
    Object.assign(pen, { fillStyle: colour, strokeStyle: DARK, lineWidth: 0.06 }).fill();
    pen.stroke();
    write(pen, text, 0.56, 0.7);
  });
}

/** A jump as a line below the figures. Across an edge it leaves on one side and enters on the other. */
export function leap(from: Cell, by: Cell, colour: string): Overlay {
  const paint: Painter = (pen, scene) => {
    for (const { row, col } of wrappedShifts(scene, from, by)) {
      pen.moveTo(col, row);
      pen.lineTo(col + by.col, row + by.row);
    }
    outline(pen, colour, 0.09);
  };
  return drawing(from, undefined, paint, true);
}

/** A line through cells, below the figures. */
export function trail(cells: readonly Cell[], colour: string, width: number): Overlay {
  const paint: Painter = (pen) => {
    for (const { row, col } of cells) pen.lineTo(col, row);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  };
  return drawing({ row: 0, col: 0 }, undefined, paint, true);
}

/** A disc in a player's colour, to go below a figure. */
export function halo(hue: number, radius = 0.52): Painter {
  return (pen) => {
    pen.arc(0, 0, radius, 0, Math.PI * 2);
    Object.assign(pen, { fillStyle: colourOf(hue), strokeStyle: '#fff', lineWidth: 0.06 }).fill();
    pen.stroke();
  };
}

/** The height of a name's letters, in cells. It is as large on any board. */
function letterSize({ rows, cols }: Size): number {
  return Math.max(rows, cols) / 27;
}

/** A name's first word on a plate in its owner's colour, above a cell or else below it, and always on the board. */
export function nameAt(at: Cell, name: string, hue: number): Overlay {
  const [word = ''] = name.split(' ');
  return drawing(at, name, (pen, scene) => {
    const size = letterSize(scene);
    const width = Math.min(9, 0.8 + Array.from(word).length * 0.62) * size;
    const x = Math.max(width / 2 - 0.4 - at.col, Math.min(0, scene.cols - 0.6 - at.col - width / 2));
    pen.translate(x, (0.45 + size * 0.7) * (at.row >= size * 1.4 ? -1 : 1));
    pen.rect(-width / 2, -size * 0.65, width, size * 1.3);
    Object.assign(pen, {
      fillStyle: `hsl(${hue} 90% 78%)`,
      strokeStyle: DARK,
      lineWidth: size * 0.08,
    }).fill();
    pen.stroke();
    write(pen, word, size, width - size * 0.4);
  });
}
