import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { turnOf } from '../../shared/games/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Seat } from '../../shared/room/state.ts';
import { dialog } from '../components/dialog.ts';
import { renameForm } from '../components/fields.ts';
import { nameTag } from '../components/name-tag.ts';
import { controlsOf } from '../room/views.ts';
import { SessionView } from '../session/session-view.ts';

const LONELY_AFTER_MS = 60_000;

/** Who is in the room. Choosing a player offers what the host can do about them. */
@customElement('gr-roster')
export class Roster extends SessionView {
  @state() private chosen: string | undefined;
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
    const chosen = seats.find(({ id }) => id === this.chosen);
    return html`
      <section class="card roster">
        <header>
          <h2>${msg('Players')}</h2>
          <span class="aside">${msg(str`Online: ${players} · Watching: ${spectators}`)}</span>
        </header>
        ${players > 0 ? html`<p class="aside">${msg(str`${current} of ${players} on ${appearance.turnName(turnOf(board))}`)}</p>` : nothing}
        ${
          seats.length > 0
            ? html`<ul>
                ${repeat(
                  seats,
                  ({ id }) => id,
                  (seat) => this.#row(seat, present.has(seat.id)),
                )}
              </ul>`
            : this.#empty()
        }
      </section>
      ${chosen ? dialog(this.session.whoIs(chosen.id)?.name ?? '', this.#actions(chosen), () => (this.chosen = undefined)) : nothing}
    `;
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
    const standing = removed ? msg('removed') : isOnline ? '' : msg('offline');
    return html`<li>
      <button class="quiet ${standing ? 'away' : ''}" @click=${() => (this.chosen = id)}>
        ${nameTag(this.session.whoIs(id))}${standing ? html`<small>${standing}</small>` : nothing}
      </button>
    </li>`;
  }

  #actions({ id: seat, removed }: Seat): TemplateResult {
    const send = (command: Command): void => {
      this.querySelector('dialog')?.close();
      void this.session.send(command);
    };
    const action = (label: string, command: Command, kind = ''): TemplateResult =>
      html`<button class=${kind} @click=${() => send(command)}>${label}</button>`;
    const inGame = controlsOf(this.session).playerAction?.(seat);
    return html`
      ${renameForm(this.session.whoIs(seat)?.name ?? '', (name) => send({ type: 'rename', seat, name }))}
      <div class="row">
        ${inGame && action(inGame.label, inGame.command)}
        ${removed ? action(msg('Let back in'), { type: 'readmit', seat }, 'primary') : action(msg('Remove from the room'), { type: 'remove', seat }, 'danger')}
      </div>
    `;
  }
}
