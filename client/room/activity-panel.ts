import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { markText } from '../activities/activity-view.ts';
import '../session/countdown.ts';
import { SessionView } from '../session/session-view.ts';
import './activities.css';
import { activityView } from './views.ts';

/** The running activity, for any role: its time, and what this viewer can do in it. Afterwards, a player's own result. */
@customElement('gr-activity')
export class ActivityPanel extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { room, seat } = session.connection;
    const { activity } = room;
    const view = activity?.shown ? activityView(activity.kind) : undefined;
    if (!activity || !view) return nothing;
    if (activity.results) {
      const own = session.reveal ? undefined : activity.results.find((standing) => standing.seat === seat);
      const mark = own && markText(view, own);
      return mark
        ? html`<p class="own-result">${msg(str`${view.name()}: you have ${mark} (rank ${own.rank})`)}</p>`
        : nothing;
    }
    const isPlaying = session.writes && seat !== null;
    return html`<section class="activity">
      <header>
        <h2>${view.name()}</h2>
        <gr-countdown .session=${session} .until=${activity.endsAt}></gr-countdown>
        <p role="status">${isPlaying ? view.progress(session, activity) : nothing}</p>
      </header>
      ${isPlaying ? view.playerControls(session, activity) : nothing}
      ${
        session.isHost
          ? html`<button class="primary large" @click=${() => session.send({ type: 'finish-activity' })}>
              ${view.finishLabel()}
            </button>`
          : nothing
      }
    </section>`;
  }
}
