import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './scope.ts';

/** A machine's clock that a test can set, as the flags that make a Node process go by it. Only the wall clock moves. */
export function settableClock() {
  const file = join(tempFolder(), 'offset');
  let offset = 0;
  function shift(ms: number) {
    writeFileSync(`${file}.new`, `${(offset += ms)}`);
    renameSync(`${file}.new`, file);
  }
  shift(0);
  const module = `import { readFileSync } from 'node:fs'; const { now } = Date;
    Date.now = () => now() + Number(readFileSync(${JSON.stringify(file)}, 'utf8'));`;
  return { shift, nodeFlags: ['--import', `data:text/javascript,${encodeURIComponent(module)}`] };
}

export const HOUR_MS = 3_600_000;
