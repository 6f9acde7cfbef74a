import type { Joined, TakenSeat } from '../../shared/protocol/api.ts';
import { Refusal } from '../../shared/refusal.ts';
import { requestJson } from './http.ts';
import type { Link } from './link.ts';

/** The room and the play key that a code stands for. A personal code also gives its seat's token, and so does a new seat. */
export async function redeemCode(
  address: string,
  code: string,
  takesSeat = false,
): Promise<Link & Pick<Joined, 'token' | 'game'>> {
  const call = { body: { code, takeSeat: takesSeat }, onlyReads: !takesSeat };
  const { id, key, token, game } = await requestJson<Joined>(address, 'join', call);
  return { address, page: 'play', room: id, key, token, game };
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
