import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { JoinRequest } from '../../shared/protocol/api.ts';
import { admitted } from '../../shared/room/state.ts';
import { choice } from '../components/fields.ts';
import { iconButton } from '../components/icons.ts';
import { request, type Call } from '../sdk/http.ts';
import { SessionView } from '../session/session-view.ts';
import { likelyStudent, type Student } from './likely-student.ts';
import './join-requests.css';

/** Those who ask to come in. One tap seats each, as the student whose name they have typed, or else as a guest. */
@customElement('gr-join-requests')
export class JoinRequests extends SessionView {
  /** The seats that the host has chosen, by request. `null` is a guest's. */
  @state() private chosen: Readonly<Record<string, string | null>> = {};

  override render(): TemplateResult | typeof nothing {
    const { joinRequests } = this.session.connection.access;
    if (!joinRequests) return nothing;
    const { room, presence } = this.session.connection;
    const online = new Set(presence.online);
    const students = admitted(room)
      .filter(({ hasCard }) => hasCard)
      .map(({ id }) => ({ seat: id, name: this.session.typedName(id), isOnline: online.has(id) }));
    return html`<section class="card join-requests">
      <h2 role="status">${msg(str`Asking to come in: ${joinRequests.length}`)}</h2>
      <div class="askers">
        ${repeat(
          joinRequests,
          ({ id }) => id,
          (asker) => this.#row(asker, students),
        )}
      </div>
      ${joinRequests.length > 1 ? html`<button class="quiet" @click=${() => this.#answer('', { method: 'DELETE' })}>${msg('Turn all away')}</button>` : nothing}
    </section>`;
  }

  #row({ id, name }: JoinRequest, students: readonly Student[]): TemplateResult {
    const { [id]: seat = likelyStudent(name, students)?.seat ?? null } = this.chosen;
    const listed = students.find((student) => student.seat === seat);
    const options = students.map(
      (student) =>
        [student.seat, student.isOnline ? msg(str`${student.name} (online already)`) : student.name] as const,
    );
    return html`<div role="group" aria-label=${name}>
      <b><bdi translate="no">${name}</bdi></b>
      ${iconButton('close', msg('Turn away'), () => this.#answer(`/${id}`, { method: 'DELETE' }))}
      ${choice<string | null>(msg('Seat as'), [[null, msg('a guest')], ...options], seat, (other) => (this.chosen = { ...this.chosen, [id]: other }))}
      <button class="offer" @click=${() => this.#answer(`/${id}`, { body: { seat } })}>
        ${listed ? msg(str`Let in as ${listed.name}`) : msg('Let in as a guest')}
      </button>
    </div>`;
  }

  async #answer(path: string, call: Call): Promise<void> {
    const { address, room, key } = this.session.connection.link;
    await request(address, `rooms/${room}/join-requests${path}`, { ...call, key }).catch((error: unknown) =>
      this.session.notices.report(error),
    );
  }
}
