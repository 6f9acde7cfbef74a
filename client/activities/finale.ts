import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { PuzzleActivity } from '../../shared/activities/models.ts';
import type { BestAttempt } from '../../shared/protocol/api.ts';
import { admittedIds } from '../../shared/room/state.ts';
import { icon } from '../components/icons.ts';
import { explainError } from '../locales/refusals.ts';
import { SessionView } from '../session/session-view.ts';
import './finale.css';

/** The end of an activity with own boards, on the big screen. It fetches everyone's best attempt, and plays again when the host asks. */
export abstract class Finale<Ended extends PuzzleActivity> extends SessionView {
  @property({ attribute: false }) activity!: Ended;
  @state() private attempts: readonly BestAttempt[] | undefined;
  @state() private failure: unknown;
  /** Rises with each showing. */
  @state() private showing = 0;
  #fetchedFor = '';
  #begun = '';

  /** Shows the attempts, the best first, and ends the session's suspense when it is done. */
  protected abstract renderAttempts(attempts: readonly BestAttempt[]): TemplateResult;

  protected override listen(): (() => void)[] {
    const { connection } = this.session;
    return [
      connection.replica.applied.listen(({ type }) => type === 'activity-shown' && this.showing++),
      connection.onStatus(() => this.failure && this.#fetch(this.activity.id)),
    ];
  }

  override willUpdate(): void {
    const { session, activity } = this;
    if (activity.id !== this.#fetchedFor) void this.#fetch(activity.id);
    const showing = `${activity.id}/${this.showing}`;
    if (showing !== this.#begun && session.connection.role === 'screen') session.beginSuspense();
    this.#begun = showing;
  }

  override render(): TemplateResult {
    const { session } = this;
    const present = new Set(admittedIds(session.connection.room));
    const attempts = this.attempts?.filter(({ seat }) => !seat || present.has(seat));
    if (this.failure) return html`<p class="problem">${explainError(this.failure)}</p>`;
    if (!attempts?.length)
      return html`<p class="headline">${attempts ? msg('Nobody took part.') : msg('Loading…')}</p>`;
    const again = (): unknown => session.send({ type: 'spotlight', seat: null });
    return html`${keyed(`${this.showing}/${attempts.length}`, this.renderAttempts(attempts))}
    ${session.isHost ? html`<button @click=${again}>${icon('play')}${msg('Show the finale again')}</button>` : nothing}`;
  }

  async #fetch(id: string): Promise<void> {
    const { session } = this;
    [this.#fetchedFor, this.attempts, this.failure] = [id, undefined, undefined];
    try {
      const { attempts } = await session.fetch<{ attempts: BestAttempt[] }>(`attempts?activity=${id}`);
      if (id === this.#fetchedFor) this.attempts = attempts;
    } catch (error) {
      this.failure = error;
    }
  }

  override updated(): void {
    const hasNoShow = this.failure || (this.attempts && !this.querySelector('.show'));
    if (hasNoShow && this.session.isInSuspense) this.session.endSuspense();
  }
}
