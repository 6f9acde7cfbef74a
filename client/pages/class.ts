import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Gradebook } from '../../shared/protocol/api.ts';
import { masthead } from '../components/masthead.ts';
import '../host/class/challenges.ts';
import '../host/class/list-import.ts';
import '../host/class/marks.ts';
import '../host/class/open-work.ts';
import { connectAsHost, hostsLink } from '../host/host-key.ts';
import '../host/join-requests.ts';
import '../host/roster.ts';
import type { Connection } from '../sdk/connection.ts';
import { parseLink } from '../sdk/link.ts';
import { Fetched } from '../session/fetched.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import './class.css';
import { RoomPage } from './room-page.ts';

type Part = 'marks' | 'challenges' | 'work' | 'students';

/** The four parts of the class's page, which share one grade book. */
@customElement('gr-class-parts')
export class ClassParts extends SessionView {
  @state() private shown: Part | undefined;
  readonly #book = new Fetched<Gradebook>(this, () => 'gradebook');

  override render(): unknown {
    return this.#book.render((book) => this.#parts(book));
  }

  #parts(book: Gradebook): TemplateResult {
    const { session } = this;
    const open = book.activities.filter((listed) => listed.open).length;
    const part = (this.shown ??= book.activities.length > 0 ? 'marks' : 'students');
    const tab = (name: Part, label: unknown): TemplateResult =>
      html`<button aria-current=${name === part} @click=${() => (this.shown = name)}>${label}</button>`;
    return html`<nav class="tabs" aria-label=${msg('Class')}>
        ${tab('marks', msg('Marks'))}
        ${book.activities.some(({ challenges }) => challenges) ? tab('challenges', msg('Challenges')) : nothing}
        ${tab('work', html`${msg('Open work')}${open > 0 ? html` <small>${open}</small>` : nothing}`)}
        ${tab('students', msg('Students'))}
      </nav>
      <gr-alerts .session=${session}></gr-alerts>
      <gr-join-requests .session=${session}></gr-join-requests>
      ${part === 'marks' ? html`<gr-marks .session=${session} .book=${book}></gr-marks>` : nothing}
      ${part === 'challenges' ? html`<gr-challenges .session=${session} .book=${book}></gr-challenges>` : nothing}
      ${part === 'work' ? html`<gr-open-work .session=${session} .book=${book}></gr-open-work>` : nothing}
      <div class="choices" ?hidden=${part !== 'students'}>
        <gr-list-import .session=${session}></gr-list-import>
        <gr-roster tidies .session=${session}></gr-roster>
      </div>`;
  }
}

/** The class's page, for its teacher: marks, challenges, open work and students. */
@customElement('gr-class')
export default class ClassPage extends RoomPage {
  protected readonly writes = true;

  protected connect(): Promise<Connection> {
    return connectAsHost(parseLink(location.href));
  }

  protected renderRoom(session: Session): TemplateResult {
    const back = html`<a class="button" href=${hostsLink(session.connection, 'host')}
      >${msg('To the lesson')}</a
    >`;
    return html`${masthead(this.titleOf(session), back)}
      <main class="class-page"><gr-class-parts .session=${session}></gr-class-parts></main>`;
  }
}
