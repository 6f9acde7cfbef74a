import { once } from 'node:events';
import { createServer, type Server as HttpServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RequestHandler } from 'express';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import proxyAddr from 'proxy-addr';
import type { Addresses } from '../shared/protocol/addresses.ts';
import { addressOf, isEverywhere, lanAddresses } from './http/addresses.ts';
import { createApp } from './http/app.ts';
import { DiskAllowances } from './limits/disk-allowances.ts';
import { DEFAULT_LIMITS, type Limits } from './limits/limits.ts';
import { CommandPipeline } from './rooms/command-pipeline.ts';
import { enforceRetention } from './rooms/retention.ts';
import { Rooms } from './rooms/rooms.ts';
import { Metrics } from './services/metrics.ts';
import type { OwnerKey } from './services/owner-key.ts';
import { Gateway } from './sockets/gateway.ts';
import type { Store } from './store/store.ts';
import { WorkerPool, type Workers } from './workers/pool.ts';
import type { SiteOptions } from './http/site.ts';

/** What a server is started with. */
export interface ServerOptions {
  readonly host: string;
  /** Of several, it takes the first that it can have. */
  readonly port: number | AsyncIterable<number>;
  /** The server closes it when it stops, or fails to start. */
  readonly store: Store;
  /** Where slow work is done, if not in a pool of the server's own. The server closes it too. */
  readonly workers?: Workers;
  readonly logger: Logger;
  readonly pages: (http: HttpServer, site: SiteOptions) => RequestHandler | Promise<RequestHandler>;
  readonly limits?: Partial<Limits>;
  /** Ends in a slash. */
  readonly publicUrl?: string | undefined;
  /** The addresses at which phones reach it, if not those of the machine's interfaces. */
  readonly lan?: () => readonly string[];
  readonly trustProxy?: string | undefined;
  readonly operatorKey?: string | undefined;
  readonly ownerKey?: OwnerKey;
  readonly retentionDays?: number | undefined;
}

/** A server that is listening. */
export interface RunningServer {
  /** Where this machine reaches it. */
  readonly url: string;
  addresses(): Addresses;
  /** Answers the commands that it has taken, lets its clients go, and closes the store. */
  close(): Promise<void>;
}

/** Lets a whole school's phones wait to be accepted, where the default would drop some. */
const LISTEN_BACKLOG = 4096;
/** How long a request in flight, such as a download, may delay a shutdown. */
const GRACE_MS = 2000;

async function listen(
  http: HttpServer,
  host: string,
  ports: AsyncIterable<number> | Iterable<number>,
): Promise<void> {
  let failure: unknown;
  for await (const port of ports)
    try {
      await once(http.listen({ host, port, backlog: LISTEN_BACKLOG }), 'listening');
      return;
    } catch (error) {
      failure = error;
    }
  throw failure;
}

/** Puts a server together and has it listen. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, store, logger, publicUrl = null, trustProxy, operatorKey, retentionDays } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const workers = options.workers ?? new WorkerPool(limits, logger);
  const allowances = new DiskAllowances(limits, store, operatorKey === undefined ? 'address' : 'room');
  const { ownerKey = () => undefined } = options;
  const services = { store, workers, logger, limits, allowances, ownerKey, metrics: new Metrics() };
  const rooms = new Rooms(services);
  const commands = new CommandPipeline(services);
  const http = createServer({
    headersTimeout: 10_000,
    keepAliveTimeout: 65_000,
    connectionsCheckingInterval: 5000,
  });
  const sockets = new Set<{ destroy(): void }>();
  let gateway: Gateway | undefined;
  let stopRetention: (() => void) | undefined;
  let port = 0;
  // A laptop changes networks while it runs. Asking the system is slow on some, so an answer is kept for a second.
  const lanByPort = new LRUCache<number, readonly string[]>({
    max: 1,
    ttl: 1000,
    memoMethod: () => options.lan?.() ?? lanAddresses(host, port, networkInterfaces()),
  });
  const addresses = (): Addresses => ({ published: publicUrl, lan: lanByPort.memo(port) });

  async function close(): Promise<void> {
    stopRetention?.();
    const closed = new Promise((resolve) => http.close(resolve));
    await commands.close();
    // Lets the last answers be written.
    await nextTurn();
    gateway?.close();
    const sweeper = setInterval(() => http.closeIdleConnections(), 20);
    const deadline = setTimeout(() => sockets.forEach((socket) => socket.destroy()), GRACE_MS);
    await closed;
    clearInterval(sweeper);
    clearTimeout(deadline);
    await workers.close();
    await rooms.close();
    services.metrics.close();
    await store.close();
  }

  try {
    const pages = await options.pages(http, { addresses, operatorKey });
    const site = { pages, addresses, trustProxy, operatorKey };
    const app = createApp(rooms, commands, services, site);
    http.on('request', app);
    function forget(this: { destroy(): void }): void {
      sockets.delete(this);
    }
    http.on('connection', (socket) => sockets.add(socket.on('close', forget)));
    gateway = new Gateway(
      http,
      rooms,
      commands,
      services,
      addresses,
      (request) => proxyAddr(request, app.get('trust proxy fn')) ?? '',
    );
    if (retentionDays !== undefined) stopRetention = await enforceRetention(retentionDays, rooms, services);
    await listen(http, host, typeof options.port === 'number' ? [options.port] : options.port);
  } catch (error) {
    await close();
    throw error;
  }
  if (workers instanceof WorkerPool) workers.start();
  const bound = http.address();
  if (typeof bound === 'object' && bound) port = bound.port;
  let closing: Promise<void> | undefined;
  return {
    url: addressOf(isEverywhere(host) ? 'localhost' : host, port),
    addresses,
    close: () => (closing ??= close()),
  };
}
