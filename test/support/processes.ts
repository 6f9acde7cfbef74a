import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { makeRoom } from './api.ts';
import { IS_LONG } from './extent.ts';
import { later, oncePerFile, ROOT, tempFolder, until } from './scope.ts';

/** The built command line. `npm test` builds it first. */
export const CLI = join(ROOT, 'dist/server/cli/main.js');

/**
 * A port that stays this test's own, also before its server listens and while that restarts. The range is below that of
 * outgoing connections on every system. Holding the UDP port of the same number keeps other test processes off it.
 */
export async function freePort(): Promise<number> {
  const port = randomInt(11_000, 16_000);
  const claim = createSocket('udp4').unref();
  try {
    await once(claim.bind(port, '127.0.0.1'), 'listening');
    const probe = createServer().listen(port, '127.0.0.1');
    await once(probe, 'listening');
    await once(probe.close(), 'close');
  } catch (error) {
    claim.close();
    if (error.code === 'EADDRINUSE') return freePort();
    throw error;
  }
  later(() => claim.close());
  return port;
}

/** Starts a program, which is killed when the test ends if it has not ended by then. */
export function start(command: string, args: string[], { input, env, ...options }: Record<string, any> = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(GRIDROOM_|PORT$|NO_COLOR$|NODE_ENV$)/.test(name),
  );
  const child = spawn(command, args, { ...options, env: { ...Object.fromEntries(inherited), ...env } });
  const run = {
    child,
    stdout: '',
    stderr: '',
    hasEnded: false,
    ended: once(child, 'close').then(([status]) => {
      run.hasEnded = true;
      return { status, stdout: run.stdout, stderr: run.stderr };
    }),
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return run.ended;
    },
    /** Waits for something to be printed, and fails at once if the program ends without. */
    printed: (pattern: RegExp) =>
      until(() => {
        const match = pattern.exec(run.stdout);
        if (!match && run.hasEnded)
          throw new Error(`It ended without printing ${pattern}:\n${run.stdout}${run.stderr}`);
        return match;
      }, 60_000),
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (run.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (run.stderr += text));
  child.stdin.on('error', () => {});
  if (input !== undefined) child.stdin.end(input);
  later(() => run.stop());
  return run;
}

/** Runs `gridroom` to its end. */
export function gridroom(args: string[], options = {}) {
  return start(process.execPath, [CLI, ...args], { input: '', ...options }).ended;
}

/**
 * The built server as a process of its own, which can be killed and started again on the same port. Unless it `isWarm`,
 * it starts a worker thread only for a job, since starting its usual two costs as much as starting the server.
 */
export async function serverProcess(
  flags: string[] = [],
  { data = tempFolder(), nodeFlags = [], cli = CLI, isWarm = IS_LONG, ...options }: Record<string, any> = {},
) {
  const port = await freePort();
  const server = {
    url: `http://127.0.0.1:${port}/`,
    port,
    data,
    run: undefined as ReturnType<typeof start>,
    async start() {
      const args = [
        ...nodeFlags,
        cli,
        'serve',
        '--host',
        '127.0.0.1',
        '--port',
        `${port}`,
        '--data',
        data,
        ...(isWarm ? [] : ['--limit-ready-workers', '0']),
        ...flags,
      ];
      server.run = start(process.execPath, args, options);
      await server.run.printed(/Data: /);
    },
    kill: () => server.run.stop('SIGKILL'),
    room: (body?: object) => makeRoom(server.url, body),
  };
  await server.start();
  return server;
}

/** One server with default settings, for the tests of a file that only need a room on it. */
export const sharedServer = oncePerFile(() => serverProcess());
