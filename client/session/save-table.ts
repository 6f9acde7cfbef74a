import { csvSeparator, download, fileName } from '../browser/download.ts';
import { request } from '../sdk/http.ts';
import type { Session } from './session.ts';

/** Saves a table that one of the room's routes gives, in a file named for the room, for `what` and for today. */
export async function saveTable(
  { connection, notices, title }: Session,
  path: string,
  what: string,
): Promise<void> {
  const { address, room, key } = connection.link;
  const route = `rooms/${room}/${path}${path.includes('?') ? '&' : '?'}separator=${csvSeparator()}`;
  notices.clearRefusal();
  try {
    download(fileName([title, what], 'csv'), await (await request(address, route, { key })).blob());
  } catch (error) {
    notices.report(error);
  }
}
