import { linkTo } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import { OWN_ADDRESS } from '../browser/address.ts';
import { hostedRooms, ownerKey, rememberHosted } from '../browser/storage.ts';
import { Connection } from '../sdk/connection.ts';
import type { Link } from '../sdk/link.ts';
import type { Session } from '../session/session.ts';

const ownersLinks = new WeakSet<Link>();

function keepInHistory(key: string): void {
  // The page may be projected, so the key leaves the address bar. The history entry keeps it for a reload.
  history.replaceState(key, '', location.pathname + location.search);
}

function remember({ link, state, access }: Connection, key: string, nextKey?: string): void {
  const known = hostedRooms.get().find(({ id }) => id === link.room);
  const formerKey = known?.key === key ? known.formerKey : known?.key;
  rememberHosted({
    id: link.room,
    key,
    nextKey,
    formerKey,
    game: state.game,
    title: access.title,
    forkedFrom: known?.forkedFrom,
  });
}

/** Whether a page hosts its room by the owner's key, which must never be passed on as that room's own. */
export function isOwnersConnection({ link }: Connection): boolean {
  return ownersLinks.has(link);
}

/** The link from one of the host's two pages to the other. The owner's key is in this browser, and stays out of it. */
export function hostsLink(connection: Connection, page: 'host' | 'class'): string {
  const { room, key } = connection.link;
  return `${page}?room=${room}${isOwnersConnection(connection) ? '' : `#${key}`}`;
}

/** The link of the room's projector, on this computer. */
export function projectorLink({ link, access }: Connection): string {
  return linkTo(OWN_ADDRESS, 'screen', link.room, access.keys?.screen ?? '');
}

/**
 * Connects with the key in the link, or with one that this browser has kept, since the host may have renewed it. The
 * owner's is tried last.
 */
export async function connectAsHost(link: Link): Promise<Connection> {
  const inHistory: unknown = history.state;
  const hosted = hostedRooms.get().find(({ id }) => id === link.room);
  const known = [link.key, inHistory, hosted?.key, hosted?.nextKey, hosted?.formerKey];
  let refusal = new Refusal('bad-link', 'This browser does not host the room.');
  for (const key of new Set(known.filter((each) => typeof each === 'string').filter(Boolean))) {
    keepInHistory(key);
    try {
      const connection = await Connection.open({ ...link, key });
      if (connection.role !== 'host') {
        connection.close();
        throw new Refusal('forbidden', 'This is not the host key.');
      }
      // A renewal that got no answer may still arrive, so its key is kept.
      remember(connection, key, key === hosted?.key ? hosted.nextKey : undefined);
      return connection;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'bad-key') throw error;
      refusal = error;
    }
  }
  if (!ownerKey.get()) throw refusal;
  const asOwner = { ...link, key: ownerKey.get() };
  ownersLinks.add(asOwner);
  return Connection.open(asOwner);
}

/** Replaces the host's key. It is made and stored here first, so that a lost answer cannot lose the room. */
export async function renewHostKey(session: Session): Promise<void> {
  const { connection } = session;
  const kept = hostedRooms.get().find(({ id }) => id === connection.link.room)?.nextKey;
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  const key = kept ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  if (!isOwnersConnection(connection)) remember(connection, connection.link.key, key);
  try {
    await session.fetch('host-key', { body: { key } });
    keepInHistory(key);
    location.reload();
  } catch (error) {
    session.notices.report(error);
  }
}
