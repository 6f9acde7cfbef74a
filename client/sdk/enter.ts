import type { Joined, NewSeat } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { Connection } from './connection.ts';
import { requestJson } from './http.ts';
import { parseLink, type Link } from './link.ts';
import type { OutboxOptions } from './outbox.ts';

/** The room and the play key that a code stands for. A personal code also gives its seat's token. */
export async function redeemCode(address: string, code: string): Promise<Link & Pick<Joined, 'token'>> {
  const { id, key, token } = await requestJson<Joined>(address, 'join', { body: { code }, onlyReads: true });
  return { address, page: 'play', room: id, key, token };
}

/** Trades an invitation for a seat's token. Any other key stays what it is. */
export async function takeSeat({ address, room, key }: Link): Promise<string> {
  try {
    return (await requestJson<NewSeat>(address, `rooms/${room}/seats`, { method: 'POST', key })).token;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'forbidden') return key;
    throw error;
  }
}

/** Does what a link is for, and resolves when the room's first state has come. */
export async function enter(
  text: string,
  { token, ...options }: { readonly token?: string | undefined } & OutboxOptions = {},
): Promise<Connection> {
  const given = parseLink(text);
  if (!given.key && !token)
    throw new Refusal('bad-link', 'The link has no key after its "#". Copy the whole of it.');
  const { token: onCard, ...link }: Link & Pick<Joined, 'token'> =
    given.page === 'join' ? await redeemCode(given.address, given.key) : given;
  return Connection.open(
    {
      ...link,
      key: token ?? onCard ?? (link.page === 'play' ? await takeSeat(link) : link.key),
    },
    options,
  );
}
