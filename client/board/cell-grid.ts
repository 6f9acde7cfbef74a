import { msg, str } from '@lit/localize';
import { cellAt, contains, indexOf, type Cell } from '../../shared/grid.ts';
import { language } from '../locales/language.ts';
import type { Scene } from './scene.ts';

/** A larger board has elements only for the cells around the cursor. */
const MOST_CELLS = 900;
const WINDOW = 15;

function windowAround(middle: number, extent: number): [first: number, end: number] {
  const first = Math.max(0, Math.min(middle - (WINDOW >> 1), extent - WINDOW));
  return [first, Math.min(extent, first + WINDOW)];
}

function element(role: string, attributes: Record<string, number>): HTMLElement {
  const made = document.createElement('div');
  for (const [name, value] of Object.entries({ role, ...attributes })) made.setAttribute(name, String(value));
  return made;
}

/** The invisible half of a board: an ARIA grid with one tab stop, whose cells name their place and contents. */
export class CellGrid {
  cursor: Cell = { row: 0, col: 0 };
  #scene: Scene | undefined;
  #builtFor = '';
  #cells = new Map<number, { readonly element: HTMLElement; says?: string }>();

  constructor(private readonly grid: HTMLElement) {}

  /** Touches only the cells whose contents have changed. */
  show(scene: Scene): void {
    this.#scene = scene;
    if (!contains(scene, this.cursor)) this.cursor = { row: 0, col: 0 };
    this.#build(scene);
    const contents = new Map<number, string>();
    for (const thing of [...scene.figures, ...(scene.overlays ?? [])]) {
      const index = indexOf(scene, thing);
      if (!thing.label || !this.#cells.has(index)) continue;
      contents.set(index, contents.has(index) ? `${contents.get(index)}, ${thing.label}` : thing.label);
    }
    for (const [index, cell] of this.#cells) {
      const says = contents.get(index) ?? '';
      if (says === cell.says) continue;
      cell.says = says;
      const { row, col } = cellAt(scene, index);
      const what = says || msg('empty');
      cell.element.setAttribute('aria-label', msg(str`Row ${row}, column ${col}: ${what}`));
      cell.element.title = says;
    }
  }

  /** Moves the tab stop to a cell. The focus goes with it only if it is in the grid: a tap does not bring it in. */
  moveTo(cell: Cell): void {
    if (!this.#scene || !contains(this.#scene, cell)) return;
    const hasFocus = this.grid.contains(document.activeElement);
    this.#cursorElement()?.setAttribute('tabindex', '-1');
    this.cursor = cell;
    this.show(this.#scene);
    this.#cursorElement()?.setAttribute('tabindex', '0');
    if (hasFocus) this.#cursorElement()?.focus();
  }

  /** Where a key takes the cursor, if it is one of the grid's. */
  destination(key: string): Cell | undefined {
    const { row, col } = this.cursor;
    const destinations: Record<string, Cell> = {
      ArrowUp: { row: row - 1, col },
      ArrowDown: { row: row + 1, col },
      ArrowLeft: { row, col: col - 1 },
      ArrowRight: { row, col: col + 1 },
      Home: { row, col: 0 },
      End: { row, col: (this.#scene?.cols ?? 1) - 1 },
    };
    return destinations[key];
  }

  #cursorElement(): HTMLElement | undefined {
    return this.#scene && this.#cells.get(indexOf(this.#scene, this.cursor))?.element;
  }

  #build(scene: Scene): void {
    const isWhole = scene.rows * scene.cols <= MOST_CELLS;
    const [top, bottom] = isWhole ? [0, scene.rows] : windowAround(this.cursor.row, scene.rows);
    const [left, right] = isWhole ? [0, scene.cols] : windowAround(this.cursor.col, scene.cols);
    const plan = [top, bottom, left, right, scene.cols, language()].join();
    if (plan === this.#builtFor) return;
    this.#builtFor = plan;

    const hadFocus = this.grid.contains(document.activeElement);
    this.#cells = new Map();
    const rows = [];
    for (let row = top; row < bottom; row++) {
      const line = element('row', { 'aria-rowindex': row + 1 });
      line.style.cssText = `--row:${row};--col:${left}`;
      for (let col = left; col < right; col++) {
        const cell = element('gridcell', {
          'aria-colindex': col + 1,
          tabindex: -1,
          'data-row': row,
          'data-col': col,
        });
        this.#cells.set(indexOf(scene, { row, col }), { element: line.appendChild(cell) });
      }
      rows.push(line);
    }
    this.grid.replaceChildren(...rows);
    this.#cursorElement()?.setAttribute('tabindex', '0');
    if (hadFocus) this.#cursorElement()?.focus({ preventScroll: true });
  }
}
