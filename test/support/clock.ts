import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { later, tempFolder, until } from './scope.ts';
import { SteadyClock } from '../../server/log/steady-clock.ts';

/** A machine's clock that a test can set, as the flags that make a Node process go by it. Only the wall clock moves. */
export function settableClock() {
  const file = join(tempFolder(), 'offset');
  let offset = 0;
  function shift(ms: number) {
    writeFileSync(`${file}.new`, `${(offset += ms)}`);
    renameSync(`${file}.new`, file);
  }
  shift(0);
  // The file is read once for each event that the process handles, however often that looks at the clock.
  const module = `import { readFileSync } from 'node:fs'; const { now } = Date; let offset;
    function read() {
      process.nextTick(() => (offset = undefined));
      return Number(readFileSync(${JSON.stringify(file)}, 'utf8'));
    }
    Date.now = () => now() + (offset ??= read());`;
  return { shift, nodeFlags: ['--import', `data:text/javascript,${encodeURIComponent(module)}`] };
}

export const HOUR_MS = 3_600_000;

/** The same for the rooms in this process, until the test ends. Their viewers would take a jump for having slept. */
export function ownClock() {
  const [{ now }, { catchUp }] = [Date, SteadyClock.prototype];
  let offset = 0;
  SteadyClock.prototype.catchUp = function () {
    Date.now = () => now() + offset;
    try {
      return catchUp.call(this);
    } finally {
      Date.now = now;
    }
  };
  later(() => (SteadyClock.prototype.catchUp = catchUp));
  return { shift: (ms: number) => (offset += ms) };
}

/** A room follows the machine's clock only when it is more than 2 seconds behind. */
const LEAST_SHIFT_MS = 2100;

/** Moves a clock on, and waits until a viewer's room has followed. */
export async function skip(clock, viewer, ms: number) {
  const wanted = viewer.serverTime + Math.max(ms, LEAST_SHIFT_MS);
  clock.shift(Math.max(Math.ceil(ms), LEAST_SHIFT_MS));
  await until(() => viewer.serverTime > wanted - 1000);
}

/** Skips to the moment at which a room goes on by itself, and waits until it has. */
export async function skipWait(clock, viewer) {
  const nextAt = await until(() => viewer.room.nextAt);
  await skip(clock, viewer, nextAt - viewer.serverTime);
  await until(() => viewer.room.nextAt !== nextAt);
}
