import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { ActivityState } from '../../shared/activities/models.ts';
import { scoreLine, type ActivityView } from '../activities/activity-view.ts';
import '../session/countdown.ts';
import { SessionView } from '../session/session-view.ts';
import './intro.ts';
import { activityView } from './views.ts';
import './activities.css';

/** The running activity, for any role: its time, and what this viewer can do in it. Afterwards, a player's own result. */
@customElement('gr-activity')
export class ActivityPanel extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { activity } = session;
    const view = activity && activityView(activity.kind);
    if (!activity || !view) return nothing;
    return activity.results ? this.#finished(view, activity) : this.#running(view, activity);
  }

  #running(view: ActivityView, activity: ActivityState): TemplateResult {
    const { session } = this;
    const isPlaying = session.writes && session.connection.seat !== null;
    return html`<section class="activity">
        <header>
          <h2>${view.name()}</h2>
          ${activity.endsAt === null ? nothing : html`<gr-countdown .session=${session} .until=${activity.endsAt}></gr-countdown>`}
          <p role="status">${isPlaying ? view.progress(session, activity) : nothing}</p>
        </header>
        ${view.gauge?.(session, activity)} ${isPlaying ? view.playerControls(session, activity) : nothing}
      </section>
      ${session.isOpenWork || (isPlaying && view.workspace) ? nothing : html`<gr-intro .session=${session} .goal=${view.task(activity, session.board)} .name=${view.name()}></gr-intro>`}`;
  }

  #finished(view: ActivityView, activity: ActivityState): TemplateResult {
    const { session } = this;
    const { standing, role, room } = session.connection;
    const own = session.reveal || !session.followsRoom || !session.wall?.finished ? undefined : standing;
    const { mark = null } = own ?? {};
    const isMarked = !room.exhibit && !room.settings.playersStart;
    const scored = own && scoreLine(view, own);
    const isRanked =
      !session.isInSuspense && own?.score !== 0 && session.wall?.tiles.some(({ onPodium }) => onPodium);
    return html`
      ${view.gauge?.(session, activity)}
      ${scored ? html`<p class="own-result">${view.name()} · ${scored}${isRanked ? ` · ${msg(str`rank ${own.rank}`)}` : ''}</p>` : nothing}
      ${mark === null || !isMarked ? nothing : html`<p class="own-mark"><b>${msg(str`Your mark: ${mark} of 100.`)}</b> <span class="aside">${view.markRule()}</span></p>`}
      ${own && mark === null && isMarked ? html`<p class="aside">${msg('You have no mark this time.')}</p>` : nothing}
      ${role === 'screen' || session.isHost || room.exhibit || !session.followsRoom ? nothing : html`<button @click=${() => session.closeResults()}>${msg('Back to the board')}</button>`}
    `;
  }
}
