import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import type { Measures } from '../../shared/games/game.ts';
import { csvLines } from '../csv.ts';

/** Sends a table as a download, no faster than it is read. */
export async function sendCsv(
  response: Response,
  filename: string,
  columns: readonly string[],
  pages: Iterable<readonly Measures[]> | AsyncIterable<readonly Measures[]>,
): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    yield csvLines([columns]);
    for await (const rows of pages) yield csvLines(rows);
  }
  response.attachment(filename);
  // A failure cuts the download short, which the client sees. So does a client that has gone.
  await pipeline(Readable.from(lines()), response).catch(() => response.destroy());
}
