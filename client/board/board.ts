import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { contains, sameCell, type Cell } from '../../shared/grid.ts';
import { Measure } from '../browser/measure.ts';
import { icon } from '../components/icons.ts';
import { View } from '../components/view.ts';
import { Animator, penOf } from './animator.ts';
import './board.css';
import { CellGrid } from './cell-grid.ts';
import { paintGround, paintRulers } from './paint-ground.ts';
import type { Placement, Scene } from './scene.ts';

const FINGER_PX = 44;
/** Cells smaller than this are offered a zoom. */
const SMALL_PX = 26;
/** A close-up has cells of the second size, if the whole board's would be under the first. */
const [TINY_PX, CLOSE_UP_PX] = [16, 28];

/**
 * The board of any game: a scene in, `cell` events out. It is painted on canvases no larger than what shows,
 * so that neither the number of figures nor the zoom costs elements or memory.
 */
@customElement('gr-board')
export class BoardView extends View {
  @property({ attribute: false }) scene!: Scene;
  /** What choosing a cell does: nothing, only explain it, change it, or change every cell dragged over. */
  @property() mode: 'show' | 'inspect' | 'edit' | 'paint' = 'show';
  @property({ type: Boolean }) zoomable = true;
  /** What its viewer has chosen, if anything. */
  @state() private wantsZoom: boolean | undefined;
  @query('.scroller') private scroller!: HTMLElement;
  @query('[role=grid]') private grid!: HTMLElement;

  readonly animator = new Animator((scene) => this.#prepare(scene));
  readonly #measure = new Measure(this);
  #cells: CellGrid | undefined;
  #groundPaintedFor = '';
  #painted: Cell | undefined;
  #followed: Cell | undefined;

  /** The measures of the board, in CSS pixels. */
  get #layout(): {
    margin: number;
    cell: number;
    width: number;
    height: number;
    isSmall: boolean;
    isZoomed: boolean;
  } {
    const { width, height } = this.#measure;
    const { rows, cols, isCloseUp } = this.scene;
    const margin = Math.round(Math.min(34, Math.max(16, Math.min(width, height) / 28)));
    const fitting = Math.max(0, Math.min((width - margin) / cols, (height - margin) / rows));
    const isSmall = fitting < SMALL_PX;
    const isZoomed = isSmall && (this.wantsZoom ?? (!!isCloseUp && fitting > 0 && fitting < TINY_PX));
    const cell = !isZoomed ? fitting : isCloseUp ? CLOSE_UP_PX : FINGER_PX;
    const shown = (extent: number, cells: number): number =>
      Math.max(0, Math.min(extent - margin, cells * cell));
    return { margin, cell, isSmall, isZoomed, width: shown(width, cols), height: shown(height, rows) };
  }

  override render(): TemplateResult {
    const { margin, cell, width, height, isSmall, isZoomed } = this.#layout;
    const { rows, cols } = this.scene;
    const measures = `--margin:${margin}px;--cell:${cell}px;--width:${width}px;--height:${height}px;--rows:${rows};--cols:${cols}`;
    return html`
      <div class="frame" .style=${measures}>
        <canvas class="rulers" aria-hidden="true"></canvas>
        <canvas class="ground" aria-hidden="true"></canvas>
        <canvas class="figures" aria-hidden="true"></canvas>
        <div class="scroller ${isZoomed ? 'zoomed' : ''}" @scroll=${() => this.animator.repaint()}>
          <div
            role="grid"
            class=${this.mode}
            aria-label=${msg('Board')}
            aria-rowcount=${rows}
            aria-colcount=${cols}
            aria-readonly=${this.mode === 'show' || this.mode === 'inspect'}
            @click=${this.#onClick}
            @keydown=${this.#onKey}
            @mousedown=${(event: Event) => event.preventDefault()}
            @pointerdown=${this.#onPress}
            @pointermove=${this.#onDrag}
          ></div>
        </div>
      </div>
      ${
        isSmall && this.zoomable && cell > 0
          ? html`<button
              class="zoom square"
              aria-label=${msg('Zoom')}
              title=${msg('Zoom')}
              aria-pressed=${isZoomed}
              @click=${this.#toggleZoom}
            >
              ${icon(isZoomed ? 'zoom-out' : 'zoom-in')}
            </button>`
          : nothing
      }
    `;
  }

  override updated(): void {
    (this.#cells ??= new CellGrid(this.grid)).show(this.scene);
    this.animator.show(this.scene);
    const focus = this.#layout.isZoomed ? this.scene.focus : undefined;
    if (focus && !(this.#followed && sameCell(focus, this.#followed))) this.#centreOn(focus);
    this.#followed = focus;
  }

  #prepare(scene: Scene): { pen: CanvasRenderingContext2D; placement: Placement } | undefined {
    const scale = devicePixelRatio;
    const { margin, cell, width, height } = this.#layout;
    const placement = {
      cell: cell * scale,
      left: -this.scroller.scrollLeft * scale,
      top: -this.scroller.scrollTop * scale,
    };
    const layer = (name: string, extra = 0): CanvasRenderingContext2D | null =>
      penOf(this.querySelector(`canvas.${name}`), (width + extra) * scale, (height + extra) * scale);

    const ground = JSON.stringify([placement, width, height, scene.ground, scene.rows, this.#measure.look]);
    if (ground !== this.#groundPaintedFor) {
      this.#groundPaintedFor = ground;
      const [chequer, rulers] = [layer('ground'), layer('rulers', margin)];
      if (chequer) paintGround(chequer, scene, placement);
      if (rulers) paintRulers(rulers, scene, placement, margin * scale, getComputedStyle(this).color);
    }
    const pen = layer('figures');
    pen?.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    return pen ? { pen, placement } : undefined;
  }

  async #toggleZoom(): Promise<void> {
    this.wantsZoom = !this.#layout.isZoomed;
    await this.updateComplete;
    this.#centreOn(this.scene.focus ?? this.scene.overlays?.[0] ?? this.#cells?.cursor ?? { row: 0, col: 0 });
  }

  #centreOn({ row, col }: Cell): void {
    const { cell, width, height } = this.#layout;
    this.scroller.scrollTo((col + 0.5) * cell - width / 2, (row + 0.5) * cell - height / 2);
  }

  #cellUnder({ target, clientX, clientY }: MouseEvent): Cell {
    // A screen reader clicks an element, and gives no position.
    const { row, col } = target instanceof HTMLElement && clientX === 0 ? target.dataset : {};
    if (row && col) return { row: Number(row), col: Number(col) };
    const { left, top } = this.grid.getBoundingClientRect();
    const { cell } = this.#layout;
    return { row: Math.floor((clientY - top) / cell), col: Math.floor((clientX - left) / cell) };
  }

  #choose(cell: Cell): void {
    if (this.mode === 'show' || !contains(this.scene, cell)) return;
    this.#cells?.moveTo(cell);
    this.dispatchEvent(new CustomEvent('cell', { detail: cell }));
  }

  #onClick(event: MouseEvent): void {
    if (this.mode !== 'paint' || event.detail === 0) this.#choose(this.#cellUnder(event));
  }

  #onPress(event: PointerEvent): void {
    // A press takes no focus, so a field would keep it, and with it a value that was typed and not yet entered.
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && activeElement.matches('input, select, textarea'))
      activeElement.blur();
    this.#onDrag(event);
  }

  #onDrag(event: PointerEvent): void {
    if (this.mode !== 'paint' || event.buttons !== 1) return;
    const cell = this.#cellUnder(event);
    if (event.type === 'pointerdown' || (this.#painted && !sameCell(cell, this.#painted))) this.#choose(cell);
    this.#painted = cell;
  }

  #onKey(event: KeyboardEvent): void {
    const destination = this.#cells?.destination(event.key);
    if (destination) this.#cells?.moveTo(destination);
    else if (event.key !== 'Enter' && event.key !== ' ') return;
    else if (this.#cells && !event.repeat) this.#choose(this.#cells.cursor);
    event.preventDefault();
  }
}
