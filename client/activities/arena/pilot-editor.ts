import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { runningActivity } from '../../../shared/room/state.ts';
import { Remembered } from '../../browser/storage.ts';
import { dialog } from '../../components/dialog.ts';
import { icon } from '../../components/icons.ts';
import { Lazy } from '../../components/lazy.ts';
import type { Session } from '../../session/session.ts';
import { SessionView } from '../../session/session-view.ts';
import { pythonHelp } from '../code/python-help.ts';
import './pilot-editor.css';
import { pilotOf } from './pilot.ts';
import { STARTER } from './starter.ts';

const EDITOR = new Lazy(() =>
  Promise.all([import('../code/python/editor.ts'), import('../code/python/status.ts')]),
);

/** By room and seat. */
const sources = new Remembered<Readonly<Record<string, string | undefined>>>('pilots', {});

/** The editor of the Python function to which a student hands their robot. */
@customElement('gr-pilot')
export class PilotEditor extends SessionView {
  override render(): TemplateResult {
    return dialog(msg('Let a program drive'), this.#editor(), () => this.remove());
  }

  get #key(): string {
    const { link, seat } = this.session.connection;
    return `${link.room}/${seat}`;
  }

  get #source(): string {
    return sources.get()[this.#key] ?? STARTER;
  }

  #editor(): TemplateResult {
    const pilot = pilotOf(this.session);
    // Until the function has answered once, the dialog shows how far Python has got, or what is wrong.
    const drive = async (): Promise<void> => {
      if (await pilot.drive(this.#source)) this.querySelector('dialog')?.close();
    };
    const editor = (): TemplateResult =>
      html`<gr-python-status></gr-python-status>
        <gr-python-editor
          .source=${this.#source}
          .line=${pilot.wrongLine}
          .isWrong=${true}
          @edit=${({ detail }: CustomEvent<string>) => sources.set({ ...sources.get(), [this.#key]: detail })}
        ></gr-python-editor>`;
    return html`<div class="pilot">
      <p>
        ${msg('choose() is called for each command. It returns "north", "south", "east", "west" or "use".')}
      </p>
      <details>
        <summary>${msg('What it may call')}</summary>
        <dl class="python-help">
          <dt translate="no">jewels()</dt>
          <dd>
            ${msg('A list of (row, column, value), one for each jewel. On the map, another robot is "robot".')}
          </dd>
        </dl>
        ${pythonHelp()}
      </details>
      <div class="typing">${EDITOR.render(editor)}</div>
      <p class="problem" role="alert">${pilot.fault?.()}</p>
      ${pilot.printed ? html`<pre translate="no" tabindex="0" aria-label=${msg('What it has printed')} role="group">${pilot.printed.trimEnd().split('\n').slice(-3).join('\n')}</pre>` : nothing}
      <button class="primary" @click=${drive}>${icon('play')}${msg('Let it drive')}</button>
    </div>`;
  }
}

/** Opens that editor. It stands outside the page's parts, so that a round which ends or begins takes no key from who is typing. */
export function pilotButton(session: Session): TemplateResult | typeof nothing {
  if (session.connection.room.exhibit) return nothing;
  const open = (): void => document.body.append(Object.assign(new PilotEditor(), { session }));
  const isWaiting = pilotOf(session).isDriving && !runningActivity(session.connection.room);
  return html`<button aria-haspopup="dialog" @click=${open}>
    ${isWaiting ? msg('Your program will drive in the next round') : 'Python'}
  </button>`;
}
