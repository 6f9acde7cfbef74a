import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { SEAT_GROUPS } from '../../shared/room/commands.ts';
import { admitted, hasClassList, type Seat } from '../../shared/room/state.ts';
import { dialog } from '../components/dialog.ts';
import { nameTag } from '../components/name-tag.ts';
import { SessionView } from '../session/session-view.ts';
import './roster.css';
import { seatDialog } from './seat-dialog.ts';

/** Who is in the room. Choosing a player offers what the host can do about them. */
@customElement('gr-roster')
export class Roster extends SessionView {
  /** Whether it also offers to remove several at once. */
  @property({ type: Boolean }) tidies = false;
  @state() private chosen: string | undefined;
  @state() private isTidying = false;

  override render(): TemplateResult {
    const { connection } = this.session;
    const { players, spectators, online } = connection.presence;
    const seats = connection.room.seats.filter(({ isErased }) => !isErased);
    const present = new Set(online);
    const removed = seats.filter((seat) => seat.removed);
    return html`
      <section class="card roster">
        <header>
          <h2>${msg('Players')}</h2>
          <span class="aside">${msg(str`Online: ${players} · Watching: ${spectators}`)}</span>
        </header>
        ${seats.length > 0 ? this.#list(admitted(connection.room), present) : html`<p class="aside">${msg('Nobody has joined yet. Show them the code.')}</p>`}
        ${
          removed.length > 0
            ? html`<details>
                <summary>${msg(str`Removed: ${removed.length}`)}</summary>
                ${this.#list(removed, present)}
              </details>`
            : nothing
        }
        ${this.tidies && seats.length > removed.length ? html`<button class="quiet" @click=${() => (this.isTidying = true)}>${msg('Remove several…')}</button>` : nothing}
      </section>
      ${this.isTidying ? dialog(msg('Remove several players'), this.#groups(), () => (this.isTidying = false)) : nothing}
      ${this.chosen ? seatDialog(this.session, this.chosen, () => (this.chosen = undefined)) : nothing}
    `;
  }

  #list(seats: readonly Seat[], online: ReadonlySet<string>): TemplateResult {
    const isListed = hasClassList(this.session.connection.room);
    return html`<ul>
      ${repeat(
        seats,
        ({ id }) => id,
        (seat) => this.#row(seat, online.has(seat.id), isListed),
      )}
    </ul>`;
  }

  #groups(): TemplateResult {
    const labels = {
      unused: msg('Those who never played and are offline'),
      'never-played': msg('All who never played, also those online now'),
      offline: msg('All who are offline, also those who played'),
    };
    const remove = (which: keyof typeof labels): void => {
      this.querySelector('dialog')?.close();
      void this.session.send({ type: 'remove-many', which });
    };
    return html`<div class="choices">
      <p>
        ${msg('This frees their seats. Students with a card stay. You can let any of them back in. If someone keeps taking seats, lock the room or renew the play link first.')}
      </p>
      ${SEAT_GROUPS.map((which) => html`<button class=${which === 'unused' ? 'primary' : 'danger'} @click=${() => remove(which)}>${labels[which]}</button>`)}
    </div>`;
  }

  #row({ id, removed, hasCard, mergedInto }: Seat, isOnline: boolean, isListed: boolean): TemplateResult {
    const standing = removed ? mergedInto && msg('merged') : isListed && !hasCard && msg('not on the list');
    return html`<li>
      <button class="quiet ${removed || !isOnline ? 'away' : ''}" @click=${() => (this.chosen = id)}>
        ${nameTag(this.session.whoIs(id))}${standing ? html`<small>${standing}</small>` : nothing}
        ${removed || isOnline ? nothing : html`<span class="unseen">${msg('offline')}</span>`}
      </button>
    </li>`;
  }
}
