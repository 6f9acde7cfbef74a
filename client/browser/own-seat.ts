import type { BoardName } from '../../shared/games/models.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import { redeemCode, takeSeat } from '../sdk/invitation.ts';
import { parseLink, type Link } from '../sdk/link.ts';
import { keepSeat, seatTokens } from './storage.ts';

/** This browser's seat in a room, and whether it had that already. */
export interface OwnSeat {
  readonly link: Link;
  readonly token: string;
  readonly isKept: boolean;
  /** Known only with a new seat. */
  readonly game?: BoardName | undefined;
}

/** The seat that a player's address leads to. A code is replaced there by its room's link. */
export async function ownSeat(): Promise<OwnSeat> {
  let link = parseLink(location.href);
  if (link.page === 'join') {
    if (!link.key) throw new Refusal('bad-link', 'The link has no code.');
    // A browser with no seat anywhere has none in this room, and is spared a second request.
    const isNew = Object.keys(seatTokens.get()).length === 0;
    const { token, game, ...invitation } = await redeemCode(link.address, link.key, isNew);
    link = invitation;
    if (token) keepSeat(link.room, token);
    history.replaceState(null, '', linkTo(link.address, 'play', link.room, link.key));
    if (token && game) return { link, token, isKept: false, game };
  }
  // A browser that has a seat goes back to it, even if the room is locked or its link was renewed.
  const kept = seatTokens.get()[link.room];
  if (kept !== undefined) return { link, token: kept, isKept: true };
  if (!link.key) throw new Refusal('bad-link', 'The link has no key.');
  const { token, game } = await takeSeat(link);
  if (token !== link.key) keepSeat(link.room, token);
  return { link, token, isKept: false, game };
}
