import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { turnOf } from '../../shared/games/models.ts';
import { SEAT_GROUPS, type Command } from '../../shared/room/commands.ts';
import { HOST } from '../../shared/room/roles.ts';
import { ROSTER_LIMITS } from '../../shared/room/roster.ts';
import { admitted, type Seat } from '../../shared/room/state.ts';
import { dialog } from '../components/dialog.ts';
import { renameForm } from '../components/fields.ts';
import { nameTag } from '../components/name-tag.ts';
import { controlsOf } from '../room/views.ts';
import { SessionView } from '../session/session-view.ts';
import './seat-card.ts';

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
    const { seats, board } = connection.room;
    const present = new Set(online);
    const removed = seats.filter((seat) => seat.removed);
    const chosen = seats.find(({ id }) => id === this.chosen);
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
      ${chosen ? dialog(this.session.whoIs(chosen.id)?.name ?? '', this.#actions(chosen), () => (this.chosen = undefined)) : nothing}
    `;
  }

  #list(seats: readonly Seat[], online: ReadonlySet<string>): TemplateResult {
    return html`<ul>
      ${repeat(
        seats,
        ({ id }) => id,
        (seat) => this.#row(seat, online.has(seat.id)),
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

  #row({ id, removed }: Seat, isOnline: boolean): TemplateResult {
    const standing = removed || isOnline ? '' : msg('offline');
    return html`<li>
      <button class="quiet ${removed || !isOnline ? 'away' : ''}" @click=${() => (this.chosen = id)}>
        ${nameTag(this.session.whoIs(id))}${standing ? html`<small>${standing}</small>` : nothing}
      </button>
    </li>`;
  }

  #actions({ id: seat, removed, hasCard }: Seat): TemplateResult {
    const send = (command: Command): void => {
      this.querySelector('dialog')?.close();
      void this.session.send(command);
    };
    const action = (label: string, command: Command, kind = ''): TemplateResult =>
      html`<button class=${kind} @click=${() => send(command)}>${label}</button>`;
    const rename = renameForm(this.session.typedName(seat), ROSTER_LIMITS.nameLength, (name) =>
      send({ type: 'rename', seat, name }),
    );
    if (seat === HOST) return rename;
    const inGame = controlsOf(this.session).playerAction?.(seat);
    return html`
      ${rename}
      <div class="row">
        ${inGame && action(inGame.label, inGame.command)}
        ${removed ? action(msg('Let back in'), { type: 'readmit', seat }, 'primary') : action(msg('Remove from the room'), { type: 'remove', seat }, 'danger')}
      </div>
      ${removed ? nothing : html`<gr-seat-card .session=${this.session} .seat=${seat} .hasCard=${hasCard}></gr-seat-card>`}
    `;
  }
}
