import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Rescue } from '../../../shared/activities/rescue/model.ts';
import { computersTry } from '../../../shared/activities/rescue/puzzle.ts';
import { decideEpoch } from '../../../shared/games/ocean/epoch.ts';
import { oceanModel } from '../../../shared/games/ocean/model.ts';
import { population, type Ocean } from '../../../shared/games/ocean/state.ts';
import { cellAt, sameCell, type Cell } from '../../../shared/grid.ts';
import type { BestAttempt } from '../../../shared/protocol/api.ts';
import '../../board/board.ts';
import { heatMap } from '../../board/overlays.ts';
import type { Overlay } from '../../board/scene.ts';
import { nameTag } from '../../components/name-tag.ts';
import { oceanAppearance } from '../../games/ocean/appearance.ts';
import { SessionView } from '../../session/session-view.ts';
import { Finale } from '../finale.ts';

const PACE = { heatMapMs: 4500, runMs: 7000, slowestMs: 450 };

function iceOf({ puzzle }: Rescue, { thumbnail }: BestAttempt): Cell[] {
  const cells = (thumbnail['obstacle'] ?? []).map((index) => cellAt(puzzle, index));
  return cells.filter((cell) => !puzzle.obstacles.some((given) => sameCell(given, cell)));
}

/** A heat map of the class's ice, and then the winner's run beside the computer's. */
@customElement('gr-rescue-show')
export class RescueShow extends SessionView {
  @property({ attribute: false }) rescue!: Rescue;
  @property({ attribute: false }) attempts: readonly BestAttempt[] = [];
  /** The winner's ocean and the computer's, once the heat map has had its time. */
  @state() private oceans: readonly Ocean[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  protected override listen(): (() => void)[] {
    this.#timer = setTimeout(() => this.#step(), PACE.heatMapMs);
    return [() => clearTimeout(this.#timer)];
  }

  #step(): void {
    const {
      rescue,
      attempts: [winner],
    } = this;
    const { puzzle, epochs } = rescue;
    if (!winner?.seat || this.oceans[0]?.epoch === epochs) return this.session.endSuspense();
    const placed = iceOf(rescue, winner).map((cell) => ({ ...cell, by: winner.seat }));
    this.oceans =
      this.oceans.length === 0
        ? [{ ...puzzle, obstacles: [...puzzle.obstacles, ...placed] }, computersTry(puzzle, rescue).ocean]
        : this.oceans.map((ocean) => oceanModel.apply(ocean, decideEpoch(ocean)));
    this.#timer = setTimeout(() => this.#step(), Math.min(PACE.slowestMs, PACE.runMs / epochs));
  }

  override render(): TemplateResult {
    const { rescue, attempts, oceans, session } = this;
    if (oceans.length === 0) {
      const overlays = heatMap(
        attempts.flatMap((attempt) => iceOf(rescue, attempt)),
        (count) => msg(str`chosen by ${count}`),
      );
      return html`<p class="headline">${msg('Where the class put its ice')}</p>
        <gr-board
          .zoomable=${false}
          .scene=${{ ...oceanAppearance.scene(rescue.puzzle), overlays }}
        ></gr-board>`;
    }
    const names = [nameTag(session.whoIs(attempts[0]?.seat ?? '')), msg('The computer')];
    return html`<div class="side-by-side">
      ${oceans.map((ocean, side) => this.#run(ocean, names[side]))}
    </div>`;
  }

  #run(ocean: Ocean, name: unknown): TemplateResult {
    const scene = oceanAppearance.scene(ocean, this.session.whoIs);
    const overlays = ocean.obstacles
      .slice(this.rescue.puzzle.obstacles.length)
      .map(({ row, col }): Overlay => ({ type: 'ring', row, col }));
    return html`<div>
      <p class="headline">${name}</p>
      <gr-board
        .zoomable=${false}
        .scene=${{ ...scene, overlays, frame: { sequence: '', number: ocean.epoch } }}
      ></gr-board>
      <p class="headline score">
        <img
          src=${oceanAppearance.sprites['sea-lion'] ?? ''}
          alt=${msg('Sea lions')}
        />${population(ocean, 'sea-lion')}
      </p>
    </div>`;
  }
}

/** The end of a Rescue. */
@customElement('gr-rescue-finale')
export class RescueFinale extends Finale<Rescue> {
  protected renderAttempts(attempts: readonly BestAttempt[]): TemplateResult {
    return html`<gr-rescue-show
      class="show"
      .session=${this.session}
      .rescue=${this.activity}
      .attempts=${attempts}
    ></gr-rescue-show>`;
  }
}
