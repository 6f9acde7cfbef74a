import { msg, str } from '@lit/localize';
import type { RoomSummary } from '../../shared/protocol/api.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { rememberHosted, type Hosted } from '../browser/storage.ts';
import { codeOf, explainError } from '../locales/refusals.ts';
import { requestJson } from '../sdk/http.ts';

const IN_LINK = /#rooms=([\w.~-]+)/;

/** How a hosted room stands. */
export function fetchSummary(id: string, key: string): Promise<RoomSummary> {
  return requestJson(OWN_ADDRESS, `rooms/${id}`, { key });
}

/** The link that makes another browser the host of these rooms. Their keys are in the fragment, which reaches no log. */
export function hostingLink(address: string, rooms: readonly Hosted[]): string {
  return `${address}#rooms=${rooms.map(({ id, key }) => `${id}.${key}`).join('~')}`;
}

/**
 * Takes in the rooms of the link that opened this page, and says what came of it. A key is kept only once the server has
 * accepted it, so an old link cannot replace one that works.
 */
export async function takeInRooms(): Promise<(() => string) | undefined> {
  const pairs = IN_LINK.exec(location.hash)?.[1]?.split('~');
  if (!pairs) return undefined;
  let added = 0;
  for (const [id = '', key = ''] of pairs.map((pair) => pair.split('.')).reverse()) {
    try {
      const { game, title } = await fetchSummary(id, key);
      rememberHosted({ id, key, game, title });
      added++;
    } catch (error) {
      // The link stays in the address bar, so that a reload tries it again.
      if (['offline', 'unavailable'].includes(codeOf(error))) return () => explainError(error);
    }
  }
  history.replaceState(null, '', location.pathname);
  return () =>
    added === pairs.length
      ? msg(str`Rooms that this device now hosts: ${added}.`)
      : msg(
          str`Rooms that this device now hosts: ${added} of ${pairs.length}. This server does not have the others, or their host link has been renewed. Rooms from another server come by a backup, under “All rooms and backups”.`,
        );
}
