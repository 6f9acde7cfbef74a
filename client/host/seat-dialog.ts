import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Command } from '../../shared/room/commands.ts';
import { HOST } from '../../shared/room/roles.ts';
import { ROSTER_LIMITS } from '../../shared/room/roster.ts';
import { admitted } from '../../shared/room/state.ts';
import { dialog } from '../components/dialog.ts';
import { choice } from '../components/fields.ts';
import { renameForm } from '../components/option-fields.ts';
import { controlsOf } from '../room/views.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import { likelyStudent } from './likely-student.ts';
import './seat-card.ts';

/** What the host can do about one seat. */
@customElement('gr-seat-actions')
export class SeatActions extends SessionView {
  @property() seat = '';
  /** The student whom the host has chosen to merge it into. */
  @state() private student: string | undefined;

  override render(): TemplateResult | typeof nothing {
    const { session, seat } = this;
    const { removed, hasCard, mergedInto } =
      session.connection.room.seats.find(({ id }) => id === seat) ?? {};
    if (mergedInto)
      return html`<p>
          ${msg(str`Its marks and its devices have gone to ${session.whoIs(mergedInto)?.name}.`)}
        </p>
        <div class="row">${this.#action(msg('Undo the merge'), { type: 'readmit', seat })}</div>`;
    const rename = renameForm(session.typedName(seat), ROSTER_LIMITS.nameLength, (name) =>
      this.#send({ type: 'rename', seat, name }),
    );
    if (seat === HOST) return rename;
    const inGame = controlsOf(session).playerAction?.(seat);
    return html`
      ${hasCard ? nothing : this.#merging()} ${rename}
      <div class="row">
        ${inGame && this.#action(inGame.label, inGame.command)}
        ${removed ? this.#action(msg('Let back in'), { type: 'readmit', seat }, 'primary') : this.#action(msg('Remove from the room'), { type: 'remove', seat }, 'danger')}
      </div>
      ${removed ? nothing : html`<gr-seat-card .session=${session} .seat=${seat} .hasCard=${hasCard}></gr-seat-card>`}
    `;
  }

  #merging(): TemplateResult | typeof nothing {
    const { session, seat } = this;
    const students = admitted(session.connection.room).flatMap(({ id, hasCard }) =>
      hasCard ? { seat: id, name: session.typedName(id), isOnline: false } : [],
    );
    if (students.length === 0) return nothing;
    const into = this.student ?? likelyStudent(session.typedName(seat), students)?.seat ?? '';
    const options = students.map((student) => [student.seat, student.name] as const);
    return html`<section class="card">
      ${choice(msg('This is really'), [['', msg('choose a student')], ...options], into, (other) => (this.student = other))}
      <p class="aside">${msg('They get this seat’s marks. Where both have one, the better counts.')}</p>
      <button
        class="primary"
        ?disabled=${!into}
        @click=${() => this.#send({ type: 'merge-seat', seat, into })}
      >
        ${msg('Merge the seats')}
      </button>
    </section>`;
  }

  #action(label: string, command: Command, kind = ''): TemplateResult {
    return html`<button class=${kind} @click=${() => this.#send(command)}>${label}</button>`;
  }

  #send(command: Command): void {
    this.closest('dialog')?.close();
    void this.session.send(command);
  }
}

/** The dialog of one seat. */
export function seatDialog(session: Session, seat: string, onClose: () => void): TemplateResult {
  const content = html`<gr-seat-actions .session=${session} .seat=${seat}></gr-seat-actions>`;
  return dialog(session.whoIs(seat)?.name ?? '', content, onClose);
}
