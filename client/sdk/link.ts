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

/** A key, a token or a code, without whatever follows it: a full stop, a bracket, or a tracker's parameters. */
const KEY = /^[\w-]+(?:\.[\w-]{20,})?/;

/** Takes a link apart, also after a chat or mail program has touched it, or throws `bad-link`. */
export function parseLink(link: string): Link {
  let url: URL;
  try {
    url = new URL(
      link
        .replace(/^[\s<("']+/, '')
        .replace(/%(?:25)?23/, '#')
        .replace(/%20| /g, ''),
    );
  } catch {
    throw new Refusal('bad-link', 'That is not a link. It should begin with http:// or https://.');
  }
  const path = url.pathname.replace(/\/(join|host|class|play|screen|watch)\/$/, '/$1');
  const page = path.slice(path.lastIndexOf('/') + 1);
  const room = /^\w+/.exec(url.searchParams.get('room') ?? url.searchParams.get('amp;room') ?? '')?.[0] ?? '';
  if (!url.protocol.startsWith('http') || (page !== 'join' && room === '')) {
    throw new Refusal('bad-link', 'The link names no room. Copy the whole of it.');
  }
  const key = KEY.exec(url.hash.replace(/^#+/, ''))?.[0] ?? '';
  return { address: new URL('.', url.origin + path).href, page, room, key };
}
