import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { GameName } from '../../shared/games/models.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import type { MODES } from '../../shared/room/state.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { openNewRoom } from '../browser/new-room.ts';
import { choice } from '../components/fields.ts';
import type { Showcase } from '../games/game-view.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { requestJson } from '../sdk/http.ts';

/** Whom a room is for. */
export type Mode = keyof typeof MODES;

/** Makes a room and goes to it, asking for the operator's key if the server wants one. Returns why it could not. */
export async function makeRoom(
  body: { readonly game: GameName; readonly title?: string; readonly [field: string]: unknown },
  operatorKey?: string,
): Promise<(() => string) | undefined> {
  try {
    const make = (): Promise<NewRoom> => requestJson(OWN_ADDRESS, 'rooms', { body, key: operatorKey });
    await openNewRoom(make, { game: body.game, title: body.title ?? '' });
    return undefined;
  } catch (error) {
    if (codeOf(error) !== 'bad-key') return () => explainError(error);
    const typed = prompt(msg("Making a room on this server takes its operator's key:"))?.trim();
    return typed ? makeRoom(body, typed) : undefined;
  }
}

/** The two buttons that make a room. */
export function startButtons(isEnabled: boolean, start: (mode: Mode) => unknown): TemplateResult {
  return html`
    <button class="primary" ?disabled=${!isEnabled} @click=${() => start('class')}>
      ${msg('Start with a class')}
    </button>
    <button ?disabled=${!isEnabled} @click=${() => start('friends')}>${msg('Start with friends')}</button>
  `;
}

/** The choice between a game's sets of rules. */
export function rulesChoice(
  { ruleSets }: Showcase,
  rules: string,
  onChoose: (rules: string) => unknown,
): TemplateResult {
  return choice(msg('Rules'), ruleSets(), rules, onChoose);
}

/** The warning for a map that the solver cannot win. */
export function noSolutionWarning(): TemplateResult {
  return html`<p class="note" role="status">
    ${msg('No winning route was found on this map. You can still play it.')}
  </p>`;
}
