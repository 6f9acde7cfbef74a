import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Remembered } from '../../browser/storage.ts';
import { dialog } from '../../components/dialog.ts';
import { icon } from '../../components/icons.ts';
import { Lazy } from '../../components/lazy.ts';
import type { Session } from '../../session/session.ts';
import { SessionView } from '../../session/session-view.ts';
import './pilot-editor.css';
import { pythonHelp } from '../code/python-help.ts';
import { pilotOf } from './pilot.ts';
import { STARTER } from './starter.ts';

const EDITOR = new Lazy(() =>
  Promise.all([import('../code/python/editor.ts'), import('../code/python/status.ts')]),
);

/** By room and seat. */
const sources = new Remembered<Readonly<Record<string, string | undefined>>>('pilots', {});

/** The pages whose editor is open. A round that ends or begins makes a new element, and must not close it. */
const editing = new WeakSet<Session>();

/** The button by which a student hands their robot to a Python function, and the editor that it opens. */
@customElement('gr-pilot')
export class PilotEditor extends SessionView {
  override render(): TemplateResult {
    const { session } = this;
    const setOpen = (isOpen: boolean) => (): void => {
      editing[isOpen ? 'add' : 'delete'](session);
      this.requestUpdate();
    };
    return html`<button class="quiet" aria-haspopup="dialog" @click=${setOpen(true)}>Python</button>
      ${editing.has(session) ? dialog(msg('Let a program drive'), this.#editor(), setOpen(false)) : nothing}`;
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
    const drive = (): void => {
      void pilot.drive(this.#source);
      this.querySelector('dialog')?.close();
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
