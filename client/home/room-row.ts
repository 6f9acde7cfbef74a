import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { ListedRoom } from '../../shared/protocol/api.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { language } from '../locales/language.ts';
import './room-lists.css';

/** A room as far as it is known. */
export type KnownRoom = Omit<ListedRoom, 'players'> & Partial<Pick<ListedRoom, 'players'>>;

/** What a room is called in a list. */
export function titleOf({ title, lesson, game }: Pick<ListedRoom, 'title' | 'lesson' | 'game'>): string {
  return title || lesson || (game ? GAME_VIEWS[game].appearance.name() : msg('A room'));
}

/** A line in a list of rooms: the link to its host's page, and a button. */
export function roomRow(room: KnownRoom, button: TemplateResult): TemplateResult {
  const { id, game, players, usedAt } = room;
  const used = new Date(usedAt).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
  const facts = players === undefined ? used : `${msg(str`Players: ${players}`)} · ${used}`;
  return html`<li>
    <a href="host?room=${id}">
      ${game && html`<img src=${Object.values(GAME_VIEWS[game].appearance.sprites)[0] ?? ''} alt="" />`}
      <bdi>${titleOf(room)}</bdi>
      <span class="aside">${game ? facts : msg('Damaged')}</span>
    </a>
    ${button}
  </li>`;
}
