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
    const { token: onCard, ...invitation } = await redeemCode(link.address, link.key);
    link = invitation;
    if (onCard) keepSeat(link.room, onCard);
    history.replaceState(null, '', linkTo(link.address, 'play', link.room, link.key));
  }
  // A browser that has a seat goes back to it, even if the room is locked or its link was renewed.
  const kept = seatTokens.get()[link.room];
  if (kept !== undefined) return { link, token: kept, isKept: true };
  if (!link.key) throw new Refusal('bad-link', 'The link has no key.');
  const { token, game } = await takeSeat(link);
  if (token !== link.key) keepSeat(link.room, token);
  return { link, token, isKept: false, game };
}
