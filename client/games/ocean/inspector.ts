import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { isAnimal, takeTurns, type Turn } from '../../../shared/games/ocean/epoch.ts';
import { birthEvery } from '../../../shared/games/ocean/life.ts';
import {
  landingOf,
  type Animal,
  type Life,
  type Ocean,
  type Species,
} from '../../../shared/games/ocean/state.ts';
import { cellName, readingOrder } from '../../../shared/grid.ts';
import { iconButton } from '../../components/icons.ts';
import { SessionView } from '../../session/session-view.ts';
import { oceanAppearance } from './appearance.ts';
import './inspector.css';

function sum(from: number, jump: number, extent: number, to: number): string {
  return `(${from} ${jump < 0 ? '−' : '+'} ${Math.abs(jump)}) mod ${extent} = ${to}`;
}

function fact(label: string, value: string): TemplateResult {
  return html`<div>
    <dt>${label}</dt>
    <dd>${value}</dd>
  </div>`;
}

/** Where the selected animal was last on show. */
interface Sighting {
  readonly animal: Animal;
  readonly epoch: number;
  /** Names the run. In another one, its id may be that of another animal, or of none. */
  readonly history: string;
}

/** Answers "why did that happen?" for the selected animal. It tells of a death only if the animal was alive earlier in the run on show. */
@customElement('gr-inspector')
export class Inspector extends SessionView {
  #sighting: Sighting | undefined;

  override render(): TemplateResult | typeof nothing {
    const { board, selected, scrubber, historyVersion } = this.session;
    if (board.game !== 'ocean' || selected === undefined) return nothing;
    // Until the first board of an earlier run has come, the live one stays on show.
    const run = scrubber.past && scrubber.run;
    const before = run === scrubber.run ? this.session.previousBoard.before(board) : undefined;
    const history = `${historyVersion} ${run?.seq}`;
    const animal = board.animals.find(({ id }) => id === selected);
    if (animal || this.#sighting?.animal.id !== selected)
      this.#sighting = animal && { animal, epoch: board.epoch, history };
    const seen = this.#sighting;
    const isElsewhere = seen && seen.history !== history;
    const turns = before?.game === 'ocean' && !isElsewhere ? takeTurns(before) : [];
    const turn = turns.find((taken) => taken.animal.id === selected);
    // An animal that is gone keeps its kind, however long ago it went.
    const kind = (seen ?? turn)?.animal.kind;
    const wasHere = seen && !isElsewhere;
    const hasDied = turn || (wasHere && seen.epoch < board.epoch);
    const absence =
      wasHere && board.life ? msg('It has not been born yet.') : msg('It is not in this ocean.');
    const isNewborn = before?.game === 'ocean' && selected >= (before.nextId ?? Infinity);
    return html`
      <section class="card inspector" aria-label=${msg('Selected animal')}>
        <header>
          ${kind && html`<img src=${oceanAppearance.sprites[kind] ?? ''} alt="" />`}
          <h2>
            ${kind ? oceanAppearance.kindName(kind) : msg('Selected animal')}
            ${animal ? cellName(animal) : ''}
          </h2>
          ${iconButton('close', msg('Close'), () => this.session.select(undefined))}
        </header>
        ${animal ? this.#nextJump(board, animal) : nothing}
        <p>
          ${animal ? turn && this.#lastEpoch(turn) : hasDied ? this.#end(turns, selected, kind) : absence}
          ${animal && isNewborn ? msg('It was born last epoch.') : nothing}
          ${turn && 'gaveBirth' in turn && turn.gaveBirth ? msg('It left a young one behind.') : nothing}
        </p>
      </section>
    `;
  }

  #nextJump(ocean: Ocean, animal: Animal): TemplateResult {
    const { row, col } = landingOf(ocean, animal);
    const place = ocean.animals.filter((other) => readingOrder(other, animal) <= 0).length;
    return html`
      <dl>
        ${fact(msg('Next row'), sum(animal.row, animal.dRow, ocean.rows, row))}
        ${fact(msg('Next column'), sum(animal.col, animal.dCol, ocean.cols, col))}
        ${fact(msg('Turn order'), msg(str`${place} of ${ocean.animals.length}`))}
        ${ocean.life && this.#life(ocean.life, animal)}
      </dl>
    `;
  }

  #life(life: Life, animal: Animal): TemplateResult {
    const due = String(Math.max(1, birthEvery(life, animal) - (animal.towardsBirth ?? 0)));
    if (animal.kind === 'sea-lion') return fact(msg('Jumps until its next pup'), due);
    return html`${fact(msg('Epochs without a catch'), msg(str`${animal.hunger ?? 0} of ${life.starveAfter}`))}${fact(msg('Catches until its next calf'), due)}`;
  }

  #end(turns: readonly Turn[], id: number, kind: Species | undefined): string {
    if (kind === 'orca') return msg('It has starved.');
    const meal = turns.find((turn) => turn.outcome === 'ate' && turn.prey.id === id);
    if (!meal) return msg('It has been eaten.');
    return msg(str`Last epoch it was eaten by the orca from ${cellName(meal.animal)}.`);
  }

  #lastEpoch(turn: Turn): string {
    const from = cellName(turn.animal);
    if (turn.outcome === 'ate') return msg(str`Last epoch it jumped from ${from} and ate a sea lion.`);
    if (turn.outcome !== 'blocked') return msg(str`Last epoch it jumped from ${from} to an empty cell.`);
    const { by } = turn;
    if (by === turn.animal) return msg('Last epoch it stayed: its jump ends on its own cell.');
    if (isAnimal(by)) {
      return by.kind === 'orca'
        ? msg('Last epoch it was blocked by an orca.')
        : msg('Last epoch it was blocked by a sea lion.');
    }
    const owner = by.by === undefined ? undefined : this.session.whoIs(by.by);
    return owner
      ? msg(str`Last epoch it was blocked by the obstacle that ${owner.name} placed.`)
      : msg('Last epoch it was blocked by an obstacle.');
  }
}
