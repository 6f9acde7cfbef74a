import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import {
  HOME,
  LARGEST_SIZE,
  type ItemKind,
  type Jewels,
  type PlacedItem,
} from '../../../shared/games/jewels/state.ts';
import { contains, sameCell, type Cell } from '../../../shared/grid.ts';
import { numberField } from '../../components/fields.ts';
import { Editor } from '../editor.ts';
import type { GameEditor } from '../game-view.ts';
import { jewelsAppearance } from './appearance.ts';

/** Paints a map for the robot. */
@customElement('gr-jewels-editor')
export class JewelsEditor extends Editor<Jewels, ItemKind | 'robot'> {
  protected readonly appearance = jewelsAppearance;
  protected override tool: ItemKind | 'robot' | 'erase' = 'red';

  override render(): TemplateResult {
    const { board } = this;
    const hazards: ItemKind[] = board.rules === 'energy' ? ['radioactive'] : [];
    return html`
      ${this.palette(['red', 'green', 'blue', 'tree', 'water', ...hazards, 'robot'], () => this.#redraw(board.size, HOME, []))}
      <div class="measures">
        ${numberField(msg('Size'), board.size, [2, LARGEST_SIZE], (size) => this.#redraw(size, board.robot, board.items))}
      </div>
      <gr-board
        mode="paint"
        .scene=${jewelsAppearance.scene(board)}
        @cell=${({ detail }: CustomEvent<Cell>) => this.#paint(detail)}
      ></gr-board>
      <p class="aside">${msg('Tap or drag over the map to paint it.')}</p>
    `;
  }

  #paint(cell: Cell): void {
    const { board, tool } = this;
    const others = board.items.filter((item) => !sameCell(item, cell));
    const items = tool === 'robot' || tool === 'erase' ? others : [...others, { kind: tool, ...cell }];
    this.#redraw(board.size, tool === 'robot' ? cell : board.robot, items);
  }

  /** What is drawn is where the level begins, and so also where a retry returns to. */
  #redraw(size: number, wanted: Cell, drawn: readonly PlacedItem[]): void {
    const fits = (cell: Cell): boolean => contains({ rows: size, cols: size }, cell);
    const robot = fits(wanted) ? wanted : HOME;
    const items = drawn.filter((item) => fits(item) && !sameCell(item, robot));
    const { energy, bag } = this.board;
    this.edit({ size, robot, items, status: 'playing', opening: { robot, items, energy, bag } });
  }
}

/** The editor, as the home page uses it. */
export const jewelsEditor: GameEditor<Jewels> = {
  render: (board, onEdit) => html`<gr-jewels-editor .board=${board} @edit=${onEdit}></gr-jewels-editor>`,
};
