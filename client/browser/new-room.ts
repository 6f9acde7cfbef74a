import type { NewRoom } from '../../shared/protocol/api.ts';
import { linkTo } from '../../shared/protocol/links.ts';
import { OWN_ADDRESS } from './address.ts';
import { rememberHosted, type Hosted } from './storage.ts';

/** Where a new room opens. */
export type FirstPage = 'host' | 'lobby' | 'screen';

let isOpening = false;

// The Back button may bring this very page back.
addEventListener('pageshow', () => (isOpening = false));

/** Makes a room, keeps its key and goes to it. While one is on its way, however slowly, it makes no other. */
export async function openNewRoom(
  make: () => Promise<NewRoom>,
  about: Pick<Hosted, 'game' | 'title' | 'forkedFrom'>,
  page: FirstPage = 'host',
): Promise<void> {
  if (isOpening) return;
  isOpening = true;
  try {
    const { id, keys } = await make();
    rememberHosted({ id, key: keys.host, ...about });
    const role = page === 'screen' ? page : 'host';
    location.assign(
      linkTo(OWN_ADDRESS, role, id, keys[role]).replace('#', page === 'lobby' ? '&lobby#' : '#'),
    );
  } catch (error) {
    isOpening = false;
    throw error;
  }
}
