import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import which from 'which';

const FIRST_BYTES = 256;

async function faultOfScript(file: string): Promise<string | undefined> {
  const [firstLine = ''] = (await text(createReadStream(file, { end: FIRST_BYTES })).catch(() => '')).split(
    '\n',
  );
  if (!firstLine.startsWith('#!') || process.platform === 'win32') return undefined;
  if (firstLine.endsWith('\r')) return 'its lines end in CRLF, as on Windows. Save it with LF line endings';
  const [interpreter = ''] = firstLine.slice(2).trim().split(/\s/);
  return (await which(interpreter, { nothrow: true }))
    ? undefined
    : `its first line names "${interpreter}", which is not there`;
}

/** Why a program cannot be started, as far as that shows without trying. The system itself would only say that it is not there. */
export async function whyNotStartable(command: string): Promise<string | undefined> {
  const found = await which(command, { nothrow: true });
  if (found) return faultOfScript(found);
  if (!(await stat(command).catch(() => undefined))?.isFile()) return 'there is no such program';
  if (await which(resolve(command), { nothrow: true })) return `it is not on the PATH. Write ./${command}`;
  const interpreted = `put its interpreter first, as in "python3 ${command}"`;
  return process.platform === 'win32'
    ? `it is no program, so ${interpreted}`
    : `it is not executable. Run chmod +x on it, or ${interpreted}`;
}
