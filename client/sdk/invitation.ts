import type { Joined, TakenSeat } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { requestJson } from './http.ts';
import type { Link } from './link.ts';

/** The room and the play key that a code stands for. A personal code also gives its seat's token. */
export async function redeemCode(address: string, code: string): Promise<Link & Pick<Joined, 'token'>> {
  const { id, key, token } = await requestJson<Joined>(address, 'join', { body: { code }, onlyReads: true });
  return { address, page: 'play', room: id, key, token };
}

/** Trades an invitation for a seat's token. Any other key stays what it is. */
export async function takeSeat({
  address,
  room,
  key,
}: Link): Promise<Partial<TakenSeat> & { token: string }> {
  try {
    return await requestJson<TakenSeat>(address, `rooms/${room}/seats`, { method: 'POST', key });
  } catch (error) {
    if (error instanceof Refusal && error.code === 'forbidden') return { token: key };
    throw error;
  }
}
