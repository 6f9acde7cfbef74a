import { msg } from '@lit/localize';
import type { GameName } from '../../shared/games/models.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import type { Lesson } from '../../shared/room/lesson.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { openNewRoom, type FirstPage } from '../browser/new-room.ts';
import { ownerKey } from '../browser/storage.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { request, requestJson } from '../sdk/http.ts';

/** How a new room begins: with a lesson that waits for its class, on another page than the host's, or with its board playing. */
export interface Beginning {
  readonly lesson?: Lesson;
  readonly opens?: FirstPage;
  readonly isPlaying?: boolean | undefined;
}

async function begin({ id, keys: { host: key } }: NewRoom, { lesson, isPlaying }: Beginning): Promise<void> {
  if (lesson) await request(OWN_ADDRESS, `rooms/${id}/lesson`, { method: 'PUT', key, body: lesson });
  if (isPlaying)
    await request(OWN_ADDRESS, `rooms/${id}/commands`, { key, body: { command: { type: 'play' } } });
}

/** Makes a room and goes to it, asking for the operator's key if the server wants one. Returns why it could not. */
export async function makeRoom(
  body: { readonly game: GameName; readonly title?: string; readonly [field: string]: unknown },
  beginning: Beginning,
  operatorKey = ownerKey.get() || undefined,
): Promise<(() => string) | undefined> {
  try {
    const make = async (): Promise<NewRoom> => {
      const asked = { ...body, hostPlays: body['mode'] === 'friends' };
      const made = await requestJson<NewRoom>(OWN_ADDRESS, 'rooms', { body: asked, key: operatorKey });
      await begin(made, beginning);
      return made;
    };
    await openNewRoom(make, { game: body.game, title: body.title ?? '' }, beginning.opens);
    return undefined;
  } catch (error) {
    if (codeOf(error) !== 'bad-key') return () => explainError(error);
    const typed = prompt(msg("Making a room on this server takes its operator's key:"))?.trim();
    return typed ? makeRoom(body, beginning, typed) : undefined;
  }
}
