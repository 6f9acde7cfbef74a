import { pino } from 'pino';
import { DEFAULT_LIMITS } from '../../server/limits/limits.ts';
import { startServer } from '../../server/server.ts';
import { SqliteStore } from '../../server/store/sqlite.ts';
import { WorkerPool } from '../../server/workers/pool.ts';
import { makeRoom } from './api.ts';
import { freePort } from './processes.ts';
import { later, tempFolder } from './scope.ts';

export const SILENT = pino({ level: 'silent' });

const pool = new WorkerPool(DEFAULT_LIMITS, SILENT);
/** A thread takes a second to compile its jobs from source, so the servers in one process share their threads. */
export const SHARED_WORKERS = { run: pool.run.bind(pool), async close() {} };

/** The real server in this process, on SQLite in a folder of its own, without its pages. */
export async function testServer({ data = tempFolder(), ...options }: Record<string, any> = {}) {
  const logged: any[] = [];
  const logger = pino({ level: 'trace' }, { write: (line) => logged.push(JSON.parse(line)) });
  const store = options.store ?? (await SqliteStore.open(data, logger));
  const pages = () => (_request, _response, next) => next();
  const server = await startServer({
    host: '127.0.0.1',
    port: await freePort(),
    store,
    logger,
    pages,
    workers: SHARED_WORKERS,
    ...options,
  });
  later(async () => {
    await server.close();
    const surprise = logged.find(({ err }) => err);
    if (surprise) throw new Error(`The server failed unexpectedly: ${surprise.err.stack}`);
  });
  const port = Number(new URL(server.url).port);
  return { ...server, port, data, store, logged, room: (body?: object) => makeRoom(server.url, body) };
}

/** A new room on a new server. */
export async function testRoom(body?: object, options?: object) {
  const server = await testServer(options);
  return Object.assign(await server.room(body), { server });
}
