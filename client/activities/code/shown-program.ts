import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { shownMaps, sourceOf } from '../../../shared/activities/code/maps.ts';
import { printedMap } from '../../../shared/activities/code/printed-map.ts';
import type { Code, ChallengeName } from '../../../shared/activities/code/model.ts';
import '../../board/board.ts';
import { Measure, reducedMotion } from '../../browser/measure.ts';
import { choice } from '../../components/fields.ts';
import { nameTag } from '../../components/name-tag.ts';
import { SessionView } from '../../session/session-view.ts';
import './python/status.ts';
import { numberedTitle } from './challenge-words.ts';
import { consoleOf, listing } from './listing.ts';
import { Execution } from './execution.ts';

const AGAIN_MS = 3000;

/** One student's program on the big screen, running again and again on the map on which it failed, or on the first. */
@customElement('gr-shown-program')
export class ShownProgram extends SessionView {
  @property({ attribute: false }) round!: Code;
  @property() seat = '';
  @property() challenge!: ChallengeName;
  /** The running line has to be found again when the screen changes its size. */
  readonly measure = new Measure(this);
  #execution: Execution | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #shown = '';

  protected override listen(): (() => void)[] {
    return [() => this.#stop()];
  }

  override willUpdate(): void {
    const shown = JSON.stringify([this.seat, this.challenge, this.session.connection.access.shownWork]);
    if (shown !== this.#shown) this.#begin();
    this.#shown = shown;
    if (this.#execution?.isOver && this.#execution.run?.ending !== 'timed-out' && !reducedMotion.matches)
      this.#timer ??= setTimeout(() => this.#begin(), AGAIN_MS);
  }

  override render(): TemplateResult | typeof nothing {
    const { session, seat, challenge, round } = this;
    const execution = this.#execution;
    if (!execution) return nothing;
    const titles = round.challenges.map((name) => [name, numberedTitle(name, round.titles)] as const);
    const { code } = execution;
    const isEmpty = ('source' in code ? code.source : code.program).length === 0;
    return html`<p class="headline">
        ${nameTag(session.whoIs(seat))}<span class="aside">${numberedTitle(challenge, round.titles)}</span>
      </p>
      <div class="side-by-side">
        ${listing(execution)}<gr-board .scene=${execution.scene()} .zoomable=${false}></gr-board>
      </div>
      ${'source' in code ? html`<gr-python-status></gr-python-status>${consoleOf(execution)}` : nothing}
      <p class="caption-line">${isEmpty ? msg('There is no program yet.') : execution.endingText}</p>
      ${
        session.isHost
          ? html`<div class="row">
              ${choice(msg('Challenge'), titles, challenge, (other) => session.send({ type: 'show-program', seat, challenge: other }))}
              <button @click=${() => session.send({ type: 'show-program', seat: null })}>
                ${msg('Back to the class')}
              </button>
            </div>`
          : nothing
      }`;
  }

  #begin(): void {
    const { round, challenge, seat: author } = this;
    const { program = [], source, failure } = this.session.connection.access.shownWork ?? {};
    const drawn = failure
      ? { seed: failure.seed, map: printedMap(failure.map) }
      : shownMaps(sourceOf(round, challenge), round.seed)[0];
    this.#stop();
    this.#execution =
      drawn && new Execution(source ? { source, author } : { program }, drawn, () => this.requestUpdate());
    void this.#execution?.advance('play');
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#execution?.pause();
  }
}
