import { createReadStream } from 'node:fs';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import { decodeText } from '../../shared/scenario/decode.ts';
import { checkLength } from '../../shared/scenario/limits.ts';

const PATIENCE_MS = 20_000;

async function open(source: string): Promise<AsyncIterable<Uint8Array> | Uint8Array[]> {
  if (source === '-') return process.stdin;
  if (!/^https?:\/\//i.test(source)) return createReadStream(source);
  const response = await fetch(source, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
  return response.body ?? [];
}

function causeOf(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  if (code === 'ENOENT') return 'there is no such file';
  if (code === 'EISDIR') return 'it is a folder';
  return messageOf(error instanceof Error ? (error.cause ?? error) : error);
}

/** The text of a file, a URL or standard input. It stops reading as soon as there is too much. */
export async function readSource(source: string | undefined): Promise<string | undefined> {
  if (source === undefined) return undefined;
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of await open(source)) {
      checkLength((length += chunk.length));
      chunks.push(chunk);
    }
  } catch (cause) {
    throw cause instanceof Refusal
      ? cause
      : new Error(`Cannot read ${source}: ${causeOf(cause)}.`, { cause });
  }
  return decodeText(Buffer.concat(chunks));
}
