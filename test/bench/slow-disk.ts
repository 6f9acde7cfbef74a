// A class on a disk that takes 25 ms over every `fsync`, as a laptop's may.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { begin, FINISH, freeCells, place, STEP } from '../support/api.ts';
import { SOLUTIONS, submit } from '../support/code.ts';
import { CLI, serverProcess } from '../support/processes.ts';
import { cleanUp, tempFolder, times, until } from '../support/scope.ts';
import { median, table, timed } from './figures.ts';

const SLOW_SYNC = ['fsync', 'fdatasync']
  .map((name) => `int ${name}(int file) { usleep(25000); return syscall(SYS_${name}, file); }`)
  .join('\n');

/** Prints the longest delay of the event loop since it was last asked, in ms. */
const STALL_PROBE = `data:text/javascript,import { monitorEventLoopDelay } from 'node:perf_hooks';
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  process.on('SIGUSR2', () => (console.log('stall', delays.max / 1e6), delays.reset()));`;

/** A library that makes the disk slow for a process that preloads it. */
function slowDiskLibrary() {
  const library = join(tempFolder(), 'slow-disk.so');
  execFileSync(
    'cc',
    ['-shared', '-fPIC', '-include', 'unistd.h', '-include', 'sys/syscall.h', '-o', library, '-xc', '-'],
    {
      input: SLOW_SYNC,
    },
  );
  return library;
}

async function lesson(contender: string) {
  const [, build] = contender.split('@');
  const server = await serverProcess([], {
    cli: build ? resolve(build, 'server/cli/main.js') : CLI,
    isWarm: true,
    nodeFlags: ['--import', STALL_PROBE],
    env: { LD_PRELOAD: slowDiskLibrary() },
  });
  const room = await server.room({ game: 'ocean', seed: 1 });
  const host = await room.join('host');
  const players = await Promise.all(times(30, () => room.join('play')));
  async function stall() {
    server.run.stdout = '';
    server.run.child.kill('SIGUSR2');
    return Number((await server.run.printed(/stall (.*)\n/))[1]);
  }
  await stall();
  const [finishes, verdicts] = [[], []];
  for (const _ of times(3, Number)) {
    await host.send(begin('rescue'));
    await until(() => players.every(({ ownBoard }) => ownBoard?.own));
    await Promise.all(
      players.map(({ ownBoard }, nth) => ownBoard.send(place(freeCells(ownBoard.state)[nth]))),
    );
    finishes.push(await timed(() => host.send(FINISH)));
    await until(() => players.every(({ ownBoard }) => !ownBoard));
  }
  await host.send(begin('code'));
  for (const challenge of ['staircase', 'corridor', 'maze'])
    verdicts.push(
      await timed(() =>
        Promise.all(players.map((each) => each.send(submit(challenge, SOLUTIONS[challenge])))),
      ),
    );
  await host.send(FINISH);
  // Enough for a snapshot and a checkpoint.
  for (const _ of times(300, Number)) await host.send(STEP).catch(() => host.send({ type: 'reset' }));
  const figures = [median(finishes), median(verdicts), await stall()];
  await cleanUp();
  return figures;
}

export async function slowDisk({ only = ['gridroom'], rounds }) {
  const entrants = only.map((name) => ({ name, results: [] }));
  for (const _ of times(rounds, Number))
    for (const { name, results } of entrants) results.push(await lesson(name));
  const rows = entrants.map(({ name, results }) => [
    name,
    ...times(3, (figure) => median(results.map((each) => each[figure]))),
  ]);
  const columns = [
    'Server',
    'Finishing a Rescue of 30, ms',
    'Judging 30 programs at once, ms',
    'The longest stall, ms',
  ];
  table('With fsync taking 25 ms', columns, rows);
}
