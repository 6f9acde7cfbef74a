import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import AdmZip from 'adm-zip';
import { list } from 'tar';
import type { Target } from './targets.ts';

const VERSION = 'v22.22.2';
const DOWNLOADS = process.env['NODEJS_ORG_MIRROR'] ?? 'https://nodejs.org/dist';
const LICENCE_ELSEWHERE =
  'Node.js is under the MIT licence: https://github.com/nodejs/node/blob/main/LICENSE\n';
const DOWNLOAD_MS = 600_000;

/** Node's program, and its licence. */
export interface Runtime {
  readonly program: Buffer;
  readonly licence: Buffer;
}

async function download(name: string): Promise<Buffer> {
  const url = `${DOWNLOADS}/${VERSION}/${name}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) }).catch(() => undefined);
  if (!response?.ok) throw new Error(`Cannot download ${url}. Name a Node for this target with --node.`);
  return Buffer.from(await response.arrayBuffer());
}

function fromTar(archive: Buffer, path: string): Buffer {
  const pieces: Buffer[] = [];
  const onReadEntry = (entry: NodeJS.EventEmitter): unknown =>
    entry.on('data', (piece: Buffer) => pieces.push(piece));
  list({ sync: true, filter: (name) => name === path, onReadEntry }).end(archive);
  return Buffer.concat(pieces);
}

/** Node's official build for a system, checked against its published checksum. */
export async function officialNode({ os, nodeBuild }: Target): Promise<Runtime> {
  const folder = `node-${VERSION}-${nodeBuild}`;
  const name = folder + (os === 'win32' ? '.zip' : '.tar.gz');
  const [sums, archive] = await Promise.all([download('SHASUMS256.txt'), download(name)]);
  const line = `${createHash('sha256').update(archive).digest('hex')}  ${name}`;
  if (!sums.toString().split('\n').includes(line))
    throw new Error(`${name} does not match its published checksum.`);
  const file = (path: string): Buffer =>
    (os === 'win32'
      ? new AdmZip(archive).readFile(`${folder}/${path}`)
      : fromTar(archive, `${folder}/${path}`)) ?? Buffer.alloc(0);
  return { program: file(os === 'win32' ? 'node.exe' : 'bin/node'), licence: file('LICENSE') };
}

/** A Node on this machine. Its licence is looked for where the official builds have it. */
export function givenNode(path: string): Runtime {
  const licence = ['.', '..'].map((folder) => join(dirname(path), folder, 'LICENSE')).find(existsSync);
  return {
    program: readFileSync(path),
    licence: licence ? readFileSync(licence) : Buffer.from(LICENCE_ELSEWHERE),
  };
}

/** Whether a program is for this system and processor, by the header of its format. */
export function runsOn(program: Buffer, { os, cpu }: Target): boolean {
  const head = program.subarray(0, 20).toString('hex');
  if (os === 'linux') return head.startsWith('7f454c46') && head.endsWith('3e00');
  if (os === 'darwin') return head.startsWith(`cffaedfe${cpu === 'x64' ? '07' : '0c'}000001`);
  return (
    head.startsWith('4d5a') &&
    program.subarray(program.readUInt32LE(0x3c)).toString('hex', 0, 6) === '504500006486'
  );
}
