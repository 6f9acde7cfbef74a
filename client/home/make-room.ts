import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { GameName } from '../../shared/games/models.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import type { Lesson } from '../../shared/room/lesson.ts';
import type { MODES } from '../../shared/room/state.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { openNewRoom } from '../browser/new-room.ts';
import { ownerKey } from '../browser/storage.ts';
import { choice } from '../components/fields.ts';
import type { Showcase } from '../games/game-view.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { request, requestJson } from '../sdk/http.ts';

/** Whom a room is for. */
export type Mode = keyof typeof MODES;

async function beginLesson({ id, keys: { host: key } }: NewRoom, lesson: Lesson): Promise<void> {
  await request(OWN_ADDRESS, `rooms/${id}/lesson`, { method: 'PUT', key, body: lesson });
  await request(OWN_ADDRESS, `rooms/${id}/commands`, {
    key,
    body: { command: { type: 'go-to-step', step: 0 } },
  });
}

/** Makes a room and goes to it, asking for the operator's key if the server wants one. Returns why it could not. */
export async function makeRoom(
  body: { readonly game: GameName; readonly title?: string; readonly [field: string]: unknown },
  lesson?: Lesson,
  operatorKey = ownerKey.get() || undefined,
): Promise<(() => string) | undefined> {
  try {
    const make = async (): Promise<NewRoom> => {
      const asked = { ...body, hostPlays: body['mode'] === 'friends' };
      const made = await requestJson<NewRoom>(OWN_ADDRESS, 'rooms', { body: asked, key: operatorKey });
      if (lesson) await beginLesson(made, lesson);
      return made;
    };
    await openNewRoom(make, { game: body.game, title: body.title ?? '' });
    return undefined;
  } catch (error) {
    if (codeOf(error) !== 'bad-key') return () => explainError(error);
    const typed = prompt(msg("Making a room on this server takes its operator's key:"))?.trim();
    return typed ? makeRoom(body, lesson, typed) : undefined;
  }
}

/** The two ways to make a room, and their buttons' labels. The first is the main one. */
export function roomModes(): (readonly [Mode, string])[] {
  return [
    ['class', msg('Start with a class')],
    ['friends', msg('Start with friends')],
  ];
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
