import type { Placement, Scene } from './scene.ts';
import { TYPEFACE } from './painting.ts';

/** The chequer, as far as it shows in a canvas. */
export function paintGround(
  pen: CanvasRenderingContext2D,
  scene: Scene,
  { cell, left, top }: Placement,
): void {
  const x = (col: number): number => Math.round(left + col * cell);
  const y = (row: number): number => Math.round(top + row * cell);
  pen.fillStyle = scene.ground[0];
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.fillStyle = scene.ground[1];
  for (let row = 0; row < scene.rows; row++) {
    if (y(row + 1) < 0 || y(row) > pen.canvas.height) continue;
    for (let col = row % 2; col < scene.cols; col += 2) {
      pen.fillRect(x(col), y(row), x(col + 1) - x(col), y(row + 1) - y(row));
    }
  }
}

/** Row and column numbers in the margin above and to the left. Small cells get every second, fifth or tenth. */
export function paintRulers(
  pen: CanvasRenderingContext2D,
  scene: Scene,
  { cell, left, top }: Placement,
  margin: number,
  colour: string,
): void {
  const fontSize = margin * 0.6;
  const every = [1, 2, 5, 10].find((step) => step * cell >= fontSize * 1.45) ?? 20;
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  Object.assign(pen, { fillStyle: colour, textAlign: 'center', textBaseline: 'middle' });
  pen.font = `700 ${fontSize}px ${TYPEFACE}`;
  for (let index = 0; index < Math.max(scene.rows, scene.cols); index += every) {
    const middle = (index + 0.5) * cell;
    if (index < scene.cols && left + middle > 0)
      pen.fillText(String(index), margin + left + middle, margin * 0.5, every * cell * 0.72);
    if (index < scene.rows && top + middle > 0)
      pen.fillText(String(index), margin * 0.42, margin + top + middle);
  }
}
