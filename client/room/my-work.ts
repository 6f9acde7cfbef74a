import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { MyActivity, MyWork } from '../../shared/protocol/api.ts';
import { ACTIVITY_VIEWS } from '../activities/registry.ts';
import { icon } from '../components/icons.ts';
import { loadFailure } from '../components/load-failure.ts';
import { Fetched } from '../session/fetched.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import { WorkSession } from '../session/work-session.ts';
import { dayOf, dueText, kindOf, titleOf } from './activity-words.ts';
import { loadViews } from './load-views.ts';
import './my-work.css';
import { roomLayout } from './room-layout.ts';
import { activityView, activityWorkspace, controlsOf } from './views.ts';

const workSessions = new WeakMap<Session, Map<string, WorkSession>>();

function workSessionOf(session: Session, activityId: string): WorkSession {
  const known = workSessions.get(session) ?? new Map<string, WorkSession>();
  const work = known.get(activityId) ?? new WorkSession(session, activityId);
  workSessions.set(session, known.set(activityId, work));
  return work;
}

function markOf({ mark, late, tookPart, open }: MyActivity): TemplateResult {
  const none = !open ? msg('no mark') : tookPart ? msg('begun') : msg('to do');
  return html`<span class="mark"
    >${mark === null ? html`<small>${none}</small>` : html`<b>${mark}</b>`}
    ${late ? html`<small>${msg('late')}</small>` : nothing}</span
  >`;
}

/** A student's own page: what is open, what is due and their marks; or the piece of open work that they have chosen. */
@customElement('gr-my-work')
export class MyWorkView extends SessionView {
  /** The id of the chosen piece. Choosing another is told by the event `choose`. */
  @property() chosen = '';
  readonly #mine = new Fetched<MyWork>(this, () => 'my-work');
  /** What the chosen piece's mark was last asked for. */
  #asked: unknown;
  #hasMissedCode = false;

  override render(): unknown {
    if (this.#hasMissedCode) return loadFailure();
    const activities = this.#mine.value?.activities ?? [];
    const listed = activities.find(({ activityId, open }) => open && activityId === this.chosen);
    const work = listed && workSessionOf(this.session, listed.activityId);
    const views = activities.flatMap(({ activity }) =>
      activityView(activity) ? [] : ACTIVITY_VIEWS[activity].load(),
    );
    const loading = views.length > 0 ? Promise.all(views) : work?.activity && loadViews(work);
    if (loading) {
      void loading.catch(() => (this.#hasMissedCode = true)).then(() => this.requestUpdate());
      return html`<main class="my-work"><p class="aside">${msg('Loading…')}</p></main>`;
    }
    if (listed && work?.activity) return keyed(work, this.#work(work, listed));
    return html`<main class="my-work">${this.#mine.render((mine) => this.#list(mine))}</main>`;
  }

  override updated(): void {
    const { ownBoards, openWork } = this.session.connection;
    const earned = JSON.stringify([
      this.chosen,
      ownBoards.get(this.chosen)?.own.best,
      openWork.get(this.chosen)?.progress?.solved,
    ]);
    if (this.#asked !== undefined && earned !== this.#asked) this.#mine.refresh();
    this.#asked = earned;
  }

  #list({ activities, average }: MyWork): TemplateResult {
    const open = activities
      .filter((each) => each.open)
      .sort((a, b) => (a.due ?? Infinity) - (b.due ?? Infinity) || 0);
    const done = activities.filter((each) => !each.open).reverse();
    return html`<h2>${msg('My work')}</h2>
      ${
        open.length === 0
          ? html`<p class="empty">${msg('Nothing is open just now.')}</p>`
          : html`<ul>
              ${open.map((each) => html`<li>${this.#openPiece(each)}</li>`)}
            </ul>`
      }
      ${
        done.length > 0 || average !== null
          ? html`<header>
                <h2>${msg('My marks')}</h2>
                ${average === null ? nothing : html`<p>${msg(str`Average: ${average} of 100`)}</p>`}
              </header>
              <ul>
                ${done.map((each) => html`<li>${this.#donePiece(each)}</li>`)}
              </ul>`
          : nothing
      }`;
  }

  #openPiece(listed: MyActivity): TemplateResult {
    const { activityId, title, due, mark, startedAt } = listed;
    const isOverdue = due !== null && due < this.session.connection.serverTime && mark === null;
    const choose = (): unknown => this.dispatchEvent(new CustomEvent('choose', { detail: activityId }));
    return html`<button class="piece" @click=${choose}>
      <span>
        <b><bdi>${titleOf(listed)}</bdi></b>
        <small>${title ? kindOf(listed) : dayOf(startedAt)}</small>
        ${due === null ? nothing : html`<small class=${isOverdue ? 'problem' : ''}>${dueText(due)}${isOverdue ? ` · ${msg('overdue')}` : ''}</small>`}
      </span>
      ${markOf(listed)}${icon('east')}
    </button>`;
  }

  #donePiece(listed: MyActivity): TemplateResult {
    return html`<details>
      <summary class="piece">
        <span>
          <b><bdi>${titleOf(listed)}</bdi></b>
          <small>${dayOf(listed.startedAt)}${listed.counts ? '' : ` · ${msg('not counted')}`}</small>
        </span>
        ${markOf(listed)}${icon('help')}
      </summary>
      <p class="aside">${activityView(listed.activity)?.markRule()}</p>
    </details>`;
  }

  #work(session: WorkSession, listed: MyActivity): TemplateResult {
    const { due, mark, late } = listed;
    const about = html`<section class="card about-work">
      <h2><bdi>${titleOf(listed)}</bdi></h2>
      ${due === null ? nothing : html`<p>${dueText(due)}</p>`}
      <p role="status">
        ${mark === null ? nothing : html`<b>${msg(str`Your mark so far: ${mark} of 100.`)}</b> ${late ? `(${msg('late')})` : nothing}`}
      </p>
      <p class="aside">
        ${activityView(listed.activity)?.markRule()} ${msg('Your work is saved as you go.')}
      </p>
    </section>`;
    const workspace = activityWorkspace(session);
    if (workspace) return html`<main>${workspace}${about}</main>`;
    const controls = controlsOf(session);
    return roomLayout(session, {
      controls: html`<gr-activity .session=${session}></gr-activity>${controls.input(session)}`,
      more: html`${controls.inspector(session)}${about}<gr-standings .session=${session}></gr-standings>`,
    });
  }
}
