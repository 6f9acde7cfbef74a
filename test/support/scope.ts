import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = join(import.meta.dirname, '../..');

type Cleanup = (test: { hasFailed: boolean }) => unknown;

const cleanups: Cleanup[] = [];

/** Has something undone when the test ends, the latest first. */
export function later(cleanup: Cleanup) {
  cleanups.push(cleanup);
}

const lastCleanups: Cleanup[] = [];

/** Makes something once for all the tests of a file. What it leaves to be undone waits until they have all ended. */
export function oncePerFile<T>(make: () => Promise<T>) {
  let made: Promise<T> | undefined;
  async function makeAndKeep() {
    const others = cleanups.length;
    // A failure, too, lasts only for this file.
    lastCleanups.push(() => (made = undefined));
    const value = await make();
    lastCleanups.push(...cleanups.splice(others));
    return value;
  }
  return () => (made ??= makeAndKeep());
}

export function cleanUpAll() {
  cleanups.unshift(...lastCleanups.splice(0));
  return cleanUp();
}

export async function cleanUp(hasFailed = false) {
  const failures = [];
  for (const cleanup of cleanups.splice(0).reverse()) {
    try {
      await cleanup({ hasFailed });
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'gridroom-'));
  later(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Waits for a condition and gives its value. The time is an end to waiting, unless a test passes a promised one. */
export async function until<T>(condition: () => T | Promise<T>, withinMs = 20_000) {
  const deadline = performance.now() + withinMs;
  for (;;) {
    const value = await condition();
    if (value) return value as NonNullable<T>;
    if (performance.now() > deadline)
      throw new Error(`Still false after ${withinMs} ms: ${String(condition)}`);
    await sleep(10);
  }
}

/** The code of the refusal that a promise ends in, or `accepted`. */
export function outcome(promise: Promise<unknown>): Promise<string> {
  return promise.then(
    () => 'accepted',
    (error) => error.code ?? String(error),
  );
}

export function times<T>(count: number, make: (index: number) => T) {
  return Array.from({ length: count }, (_, index) => make(index));
}
