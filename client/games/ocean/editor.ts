import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { OCEAN_LIMITS, type Animal, type Ocean, type Species } from '../../../shared/games/ocean/state.ts';
import { contains, sameCell, type Cell, type Size } from '../../../shared/grid.ts';
import { numberField } from '../../components/option-fields.ts';
import { Editor } from '../editor.ts';
import type { GameEditor } from '../game-view.ts';
import { jumpOverlays, oceanAppearance } from './appearance.ts';

type Jump = Pick<Animal, 'dRow' | 'dCol'>;

const JUMPS = [-9999, 9999] as const;
const SIDES = [1, OCEAN_LIMITS.oceanSide] as const;

/** Places and removes animals and obstacles, and sets the animals' jumps. */
@customElement('gr-ocean-editor')
export class OceanEditor extends Editor<Ocean, Species | 'obstacle'> {
  protected readonly appearance = oceanAppearance;
  protected override tool: Species | 'obstacle' | 'erase' = 'sea-lion';
  @state() private selected: number | undefined;
  /** The jump that the next animal is given. */
  @state() private jump: Jump = { dRow: 1, dCol: 1 };

  override render(): TemplateResult {
    const { board } = this;
    const animal = board.animals.find(({ id }) => id === this.selected);
    const { dRow, dCol } = animal ?? this.jump;
    return html`
      ${this.palette(['orca', 'sea-lion', 'obstacle'], () => this.edit({ animals: [], obstacles: [], epoch: 0 }))}
      <div class="measures">
        ${numberField(msg('Jump down'), dRow, JUMPS, (value) => this.#setJump({ dRow: value, dCol }))}
        ${numberField(msg('Jump right'), dCol, JUMPS, (value) => this.#setJump({ dRow, dCol: value }))}
        ${numberField(msg('Rows'), board.rows, SIDES, (rows) => this.#resize({ rows, cols: board.cols }))}
        ${numberField(msg('Columns'), board.cols, SIDES, (cols) => this.#resize({ rows: board.rows, cols }))}
      </div>
      <gr-board
        mode="edit"
        .scene=${{ ...oceanAppearance.scene(board), overlays: animal && jumpOverlays(board, animal, msg('selected')) }}
        @cell=${({ detail }: CustomEvent<Cell>) => this.#tap(detail)}
      ></gr-board>
      <p class="aside">
        ${msg('Tap a cell to place something. Tap an animal to change its jump; negative numbers go up and left.')}
      </p>
    `;
  }

  /** A jump that is typed from now on is that of the next animal, and no longer that of the last. */
  protected override pickTool(tool: Species | 'obstacle' | 'erase'): void {
    super.pickTool(tool);
    this.selected = undefined;
  }

  #tap(cell: Cell): void {
    const { board, tool } = this;
    const there = board.animals.find((animal) => sameCell(animal, cell));
    if (there && tool !== 'erase') return void (this.selected = there.id);
    const animals = board.animals.filter((animal) => animal !== there);
    const obstacles = board.obstacles.filter((obstacle) => !sameCell(obstacle, cell));
    if (tool === 'obstacle' && obstacles.length === board.obstacles.length) obstacles.push(cell);
    if (tool === 'orca' || tool === 'sea-lion') {
      this.selected = animals.reduce((most, { id }) => Math.max(most, id), 0) + 1;
      animals.push({ id: this.selected, kind: tool, ...cell, ...this.jump });
    }
    this.edit({ animals, obstacles });
  }

  #setJump(jump: Jump): void {
    this.jump = jump;
    if (this.selected === undefined) return;
    this.edit({
      animals: this.board.animals.map((animal) =>
        animal.id === this.selected ? { ...animal, ...jump } : animal,
      ),
    });
  }

  #resize(size: Size): void {
    const fits = (thing: Cell): boolean => contains(size, thing);
    this.resize(({ animals, obstacles }) => ({
      ...size,
      animals: animals.filter(fits),
      obstacles: obstacles.filter(fits),
    }));
  }
}

/** The editor, as the home page uses it. */
export const oceanEditor: GameEditor<Ocean> = {
  render: (board, onEdit) => html`<gr-ocean-editor .board=${board} @edit=${onEdit}></gr-ocean-editor>`,
};
