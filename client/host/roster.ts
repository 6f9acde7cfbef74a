import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { turnOf } from '../../shared/games/models.ts';
import { SEAT_GROUPS } from '../../shared/room/commands.ts';
import { admitted, hasClassList, type Seat } from '../../shared/room/state.ts';
import { dialog } from '../components/dialog.ts';
import { nameTag } from '../components/name-tag.ts';
import { SessionView } from '../session/session-view.ts';
import './roster.css';
import { seatDialog } from './seat-dialog.ts';

const LONELY_AFTER_MS = 60_000;

/** Who is in the room. Choosing a player offers what the host can do about them. */
@customElement('gr-roster')
export class Roster extends SessionView {
  @state() private chosen: string | undefined;
  @state() private isTidying = false;
  @state() private hasWaited = false;

  protected override listen(): (() => void)[] {
    const timer = setTimeout(() => (this.hasWaited = true), LONELY_AFTER_MS);
    return [() => clearTimeout(timer)];
  }

  override render(): TemplateResult {
    const { connection, appearance } = this.session;
    const { players, spectators, current = 0, online } = connection.presence;
    const { board } = connection.room;
    const seats = connection.room.seats.filter(({ isErased }) => !isErased);
    const present = new Set(online);
    const removed = seats.filter((seat) => seat.removed);
    return html`
      <section class="card roster">
        <header>
          <h2>${msg('Players')}</h2>
          <span class="aside">${msg(str`Online: ${players} · Watching: ${spectators}`)}</span>
        </header>
        ${players > 0 ? html`<p class="aside">${msg(str`${current} of ${players} on ${appearance.turnName(turnOf(board))}`)}</p>` : nothing}
        ${seats.length > 0 ? this.#list(admitted(connection.room), present) : this.#empty()}
        ${
          removed.length > 0
            ? html`<details>
                <summary>${msg(str`Removed: ${removed.length}`)}</summary>
                ${this.#list(removed, present)}
              </details>`
            : nothing
        }
        ${seats.length > removed.length ? html`<button class="quiet" @click=${() => (this.isTidying = true)}>${msg('Remove several…')}</button>` : nothing}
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

  #empty(): TemplateResult {
    if (!this.hasWaited) return html`<p class="aside">${msg('Nobody has joined yet.')}</p>`;
    return html`<p class="note">
      ${msg(
        "Can nobody get in? Phones must be on the same network as the server, and its firewall must let Node.js accept connections. Guest Wi-Fi often isolates devices from each other: try a phone's hotspot.",
      )}
    </p>`;
  }

  #row({ id, removed, hasCard, mergedInto }: Seat, isOnline: boolean, isListed: boolean): TemplateResult {
    const notes = removed
      ? [mergedInto && msg('merged')]
      : [isListed && !hasCard && msg('not on the list'), !isOnline && msg('offline')];
    const standing = notes.filter(Boolean).join(' · ');
    return html`<li>
      <button class="quiet ${removed || !isOnline ? 'away' : ''}" @click=${() => (this.chosen = id)}>
        ${nameTag(this.session.whoIs(id))}${standing ? html`<small>${standing}</small>` : nothing}
      </button>
    </li>`;
  }
}
