import type { Joined } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { Connection } from './connection.ts';
import { redeemCode, takeSeat } from './invitation.ts';
import { parseLink, type Link } from './link.ts';
import type { OutboxOptions } from './outbox.ts';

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
      key: token ?? onCard ?? (link.page === 'play' ? (await takeSeat(link)).token : link.key),
    },
    options,
  );
}
