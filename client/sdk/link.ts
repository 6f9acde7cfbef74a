import { Refusal } from '../../shared/refusal.ts';

/** A link, taken apart. */
export interface Link {
  /** The server's address, with any prefix that it is served under. Ends in a slash. */
  readonly address: string;
  readonly page: string;
  /** Empty in a join link, whose key is the code. */
  readonly room: string;
  readonly key: string;
}

/** Takes a link apart, or throws `bad-link`. */
export function parseLink(link: string): Link {
  let url: URL;
  try {
    url = new URL(link);
  } catch {
    throw new Refusal('bad-link', 'That is not a link. It should begin with http:// or https://.');
  }
  const page = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  const room = url.searchParams.get('room') ?? '';
  if (!url.protocol.startsWith('http') || (page !== 'join' && !/^\w+$/.test(room))) {
    throw new Refusal('bad-link', 'The link names no room. Copy the whole of it.');
  }
  return { address: new URL('.', url).href, page, room, key: url.hash.slice(1) };
}
