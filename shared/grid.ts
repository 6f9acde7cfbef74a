/** A place on a board, counted from 0, with row 0 on top. */
export interface Cell {
  readonly row: number;
  readonly col: number;
}

/** The extent of a board. */
export interface Size {
  readonly rows: number;
  readonly cols: number;
}

/** Whether two things stand in one place. */
export function sameCell(a: Cell, b: Cell): boolean {
  return a.row === b.row && a.col === b.col;
}

/** Whether a cell lies on the board. */
export function contains({ rows, cols }: Size, { row, col }: Cell): boolean {
  return row >= 0 && row < rows && col >= 0 && col < cols;
}

/** A cell's number in reading order. */
export function indexOf({ cols }: Size, { row, col }: Cell): number {
  return row * cols + col;
}

/** The inverse of {@link indexOf}. */
export function cellAt({ cols }: Size, index: number): Cell {
  return { row: Math.floor(index / cols), col: index % cols };
}

/** Compares row by row, then left to right. */
export function readingOrder(a: Cell, b: Cell): number {
  return a.row - b.row || a.col - b.col;
}

/** A cell as people write it: `(3, 4)`. */
export function cellName({ row, col }: Cell): string {
  return `(${row}, ${col})`;
}
