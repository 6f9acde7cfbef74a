// What `serve --open` adds, for somebody who starts Gridroom by a double click.
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import open from 'open';
import * as z from 'zod';
import { FolderInUse } from '../store/folder-in-use.ts';

/** In the data folder, while a server uses it. One that was killed leaves it behind. */
const RUNNING_FILE = 'running.json';
const RUNNING = z.object({ url: z.url(), pid: z.int().positive() });
/** A server that holds the folder may still be starting, or about to stop. */
const WAIT = { inAllMs: 30_000, eachMs: 250 };
const PROBE_MS = 1000;
const NEIGHBOURING_PORTS = 10;

/** Notes where this server can be reached, until the returned function is called. */
export function noteRunning(folder: string, url: string): () => void {
  const file = join(folder, RUNNING_FILE);
  writeFileSync(file, JSON.stringify({ url, pid: process.pid }));
  return () => rmSync(file, { force: true });
}

function runningIn(folder: string): string | undefined {
  try {
    const { url, pid } = RUNNING.parse(JSON.parse(readFileSync(join(folder, RUNNING_FILE), 'utf8')));
    process.kill(pid, 0);
    return url;
  } catch {
    return undefined;
  }
}

/** Opens a folder's store, or gives the address of the server that has it. */
export async function openOrFind<Opened>(
  folder: string,
  openStore: () => Promise<Opened>,
): Promise<Opened | { runningAt: string }> {
  for (const deadline = performance.now() + WAIT.inAllMs; ; await sleep(WAIT.eachMs))
    try {
      return await openStore();
    } catch (error) {
      if (!(error instanceof FolderInUse) || performance.now() > deadline) throw error;
      const runningAt = runningIn(folder);
      if (runningAt) return { runningAt };
    }
}

/** A program that listens on `localhost` alone need not keep us from its port, yet the browser would reach it, and not us. */
async function answersOnLocalhost(port: number): Promise<boolean> {
  const socket = connect({ host: 'localhost', port, autoSelectFamily: true });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(PROBE_MS) });
    return true;
  } catch {
    return false;
  } finally {
    socket.on('error', () => {}).destroy();
  }
}

/** A port and those after it, in one order at every start, so that printed cards stay right. The last is any free one. */
export async function* portsFrom(first: number): AsyncGenerator<number> {
  for (let port = first; first > 0 && port < Math.min(first + NEIGHBOURING_PORTS, 65_536); port++)
    if (!(await answersOnLocalhost(port))) yield port;
  yield 0;
}

/** Opens the owner's page in the user's browser. The window names the link too, so a failure here loses nothing. */
export async function openOwnersPage(address: string, ownerKey: string): Promise<void> {
  await open(`${address}owner#${encodeURIComponent(ownerKey)}`).catch(() =>
    console.log('No browser could be opened.'),
  );
}
