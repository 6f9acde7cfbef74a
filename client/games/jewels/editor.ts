import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { isCollectable, ITEMS } from '../../../shared/games/jewels/items.ts';
import {
  HOME,
  LARGEST_SIZE,
  STARTING_ENERGY,
  type ItemKind,
  type Jewels,
  type PlacedItem,
} from '../../../shared/games/jewels/state.ts';
import { contains, sameCell, type Cell } from '../../../shared/grid.ts';
import { numberField } from '../../components/option-fields.ts';
import { Editor } from '../editor.ts';
import type { GameEditor } from '../game-view.ts';
import { jewelsAppearance } from './appearance.ts';

/** What an emptied board forgets of the game that it was loaded from. */
const FRESH = { level: 1, turn: 0, lastLevel: null, bag: { count: 0, value: 0 } };

/** What is drawn is where the level begins, and so also where a retry returns to. */
function redrawn(game: Jewels, wanted: Cell, drawn: readonly PlacedItem[]): Jewels {
  const fits = (cell: Cell): boolean => contains({ rows: game.size, cols: game.size }, cell);
  const robot = fits(wanted) ? wanted : HOME;
  const items = drawn.filter((item) => fits(item) && !sameCell(item, robot));
  const opening = { robot, items, energy: game.energy === 0 ? STARTING_ENERGY : game.energy, bag: game.bag };
  return { ...game, ...opening, status: 'playing', opening };
}

/** Paints a map for the robot. */
@customElement('gr-jewels-editor')
export class JewelsEditor extends Editor<Jewels, ItemKind | 'robot'> {
  protected readonly appearance = jewelsAppearance;
  protected override tool: ItemKind | 'robot' | 'erase' = 'red';

  override render(): TemplateResult {
    const { board } = this;
    const hazards: ItemKind[] = board.rules === 'energy' ? ['radioactive'] : [];
    return html`
      ${this.palette(['red', 'green', 'blue', 'tree', 'water', ...hazards, 'robot'], () => this.edit(redrawn({ ...board, ...FRESH, energy: board.energy === null ? null : STARTING_ENERGY }, HOME, [])))}
      <div class="measures">
        ${numberField(msg('Size'), board.size, [2, LARGEST_SIZE], (size) => this.resize((whole) => redrawn({ ...board, size }, whole.robot, whole.items)))}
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
    this.edit(redrawn(board, tool === 'robot' ? cell : board.robot, items));
  }
}

/** The editor, as the home page uses it. */
export const jewelsEditor: GameEditor<Jewels> = {
  render: (board, onEdit) => html`<gr-jewels-editor .board=${board} @edit=${onEdit}></gr-jewels-editor>`,
  counters: (game) => [
    ...jewelsAppearance.counters(game).filter(({ label }) => label !== msg('Jewels')),
    { label: msg('To collect'), value: game.items.filter(({ kind }) => isCollectable(ITEMS[kind])).length },
  ],
};
