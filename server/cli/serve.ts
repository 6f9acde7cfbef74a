import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import { messageOf } from '../../shared/refusal.ts';
import type { SiteOptions } from '../http/site.ts';
import { DEFAULT_LIMITS, type Limits } from '../limits/limits.ts';
import type { RunningServer, ServerOptions } from '../server.ts';
import { OWNER_KEY_FILE, ownerKeyIn, type OwnerKey } from '../services/owner-key.ts';
import { FolderInUse } from '../store/folder-in-use.ts';
import type { Store } from '../store/store.ts';
import { address, dataOption, integer, key, setting } from './options.ts';

const DEFAULT_PORT = 3000;
/** Ctrl-C, a service manager, a terminal that is closed, and Ctrl-Break on Windows. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'];
/** The limits for which 0 means something. */
const MAY_BE_ZERO = ['freeDiskBytes', 'readyWorkers'];
const GREETING = `This window is Gridroom, the server for your class. Its page opens in your browser.
Keep the window open while you teach. To stop, close it or press Ctrl-C. Nothing is lost.
`;
const parsePort = integer(0, 65_535);

interface ServeFlags extends Pick<
  ServerOptions,
  'host' | 'publicUrl' | 'trustProxy' | 'operatorKey' | 'retentionDays'
> {
  readonly port?: number;
  readonly data: string;
  readonly databaseUrl?: string;
  readonly ownerKey?: string;
  readonly logLevel: string;
  readonly open?: true;
}

/** A database's URL without its password. */
export function describeDatabase(url: string): string {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('A database URL begins with postgres://.');
  return URL.canParse(url) ? `PostgreSQL at ${new URL(url).host}${new URL(url).pathname}` : 'PostgreSQL';
}

async function openStore(
  { data, databaseUrl }: ServeFlags,
  logger: Logger,
): Promise<{ store: Store; place: string }> {
  const place = databaseUrl ? describeDatabase(databaseUrl) : resolve(data);
  try {
    const store = databaseUrl
      ? await (await import('../store/postgres.ts')).PostgresStore.open(databaseUrl, logger)
      : await (await import('../store/sqlite.ts')).SqliteStore.open(place, logger);
    return { store, place };
  } catch (cause) {
    if (cause instanceof FolderInUse) throw cause;
    throw new Error(`Cannot open the store (${place}): ${messageOf(cause)}`, { cause });
  }
}

function explainListening(cause: unknown, host: string, port: number): unknown {
  switch (cause instanceof Error && 'code' in cause ? cause.code : undefined) {
    case 'EADDRINUSE':
      return new Error(
        `Port ${port} is already in use. Stop the other program, or choose another with --port.`,
      );
    case 'EACCES':
      return new Error(
        port < 1024
          ? `This user may not listen on port ${port}. Choose one above 1023 with --port.`
          : `The system has reserved port ${port}, as Windows does for some. Choose another with --port, or any with --port 0.`,
      );
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
      return new Error(`"${host}" is not an address of this machine. Check --host.`);
    default:
      return cause;
  }
}

/** Whoever can read the data folder owns the server, unless a key is given. */
function ownerKeyOf({ ownerKey, data }: ServeFlags): OwnerKey {
  if (ownerKey !== undefined) return () => ownerKey;
  try {
    return ownerKeyIn(join(data, OWNER_KEY_FILE));
  } catch (cause) {
    const advice = 'Give another folder with --data, or a key in GRIDROOM_OWNER_KEY.';
    throw new Error(`Cannot keep the owner key in ${resolve(data)}: ${messageOf(cause)}. ${advice}`, {
      cause,
    });
  }
}

/** The key is shown only on a terminal. Any other output may be kept in a log that others read. */
function ownerLine(address: string, ownerKey: OwnerKey, flags: ServeFlags): string {
  const source = flags.ownerKey ? 'the owner key' : `the text of ${resolve(flags.data, OWNER_KEY_FILE)}`;
  const shown = process.stdout.isTTY ? encodeURIComponent(ownerKey() ?? '') : `KEY, where KEY is ${source}`;
  return `  All rooms, and backups (keep this link secret): ${address}owner#${shown}`;
}

function announce(server: RunningServer, place: string, owner: string): void {
  const { published, lan } = server.addresses();
  const lines = [
    `Gridroom is running at ${server.url}`,
    ...lan.filter((other) => other !== server.url).map((other) => `  On this network: ${other}`),
    ...(published ? [`  Published as: ${published}`] : []),
    owner,
    `  Data: ${place}`,
  ];
  console.log(lines.join('\n'));
}

function portFromEnvironment(): number {
  try {
    return parsePort(process.env['PORT'] || String(DEFAULT_PORT));
  } catch (cause) {
    throw new Error(`The variable PORT is invalid. ${messageOf(cause)}`, { cause });
  }
}

async function serve(
  flags: ServeFlags,
  limits: Partial<Limits>,
  pages: ServerOptions['pages'],
): Promise<void> {
  // Loaded only now, so that the other commands start quickly.
  const [{ createLogger }, { startServer }, { noteRunning, openOrFind, openOwnersPage, portsFrom }] =
    await Promise.all([import('../services/logger.ts'), import('../server.ts'), import('./desktop.ts')]);
  const port = flags.port ?? portFromEnvironment();
  const logger = createLogger(flags.logLevel);
  const opened = await (flags.open
    ? openOrFind(flags.data, () => openStore(flags, logger))
    : openStore(flags, logger));
  if ('runningAt' in opened) {
    console.log(
      `Gridroom is already running at ${opened.runningAt}, in another window. Its page opens in your browser.`,
    );
    return openOwnersPage(opened.runningAt, ownerKeyOf(flags)() ?? '');
  }
  const { store, place } = opened;
  let ownerKey: OwnerKey;
  try {
    ownerKey = ownerKeyOf(flags);
  } catch (error) {
    await store.close();
    throw error;
  }
  const server = await startServer({
    ...flags,
    port: flags.open ? portsFrom(port) : port,
    limits,
    pages,
    store,
    logger,
    ownerKey,
  }).catch((error: unknown) => {
    throw explainListening(error, flags.host, port);
  });
  const stopped = new Promise((stop) => STOP_SIGNALS.forEach((signal) => process.on(signal, stop)));
  const forget = flags.databaseUrl ? undefined : noteRunning(flags.data, server.url);
  if (flags.open) console.log(GREETING);
  announce(server, place, ownerLine(flags.publicUrl ?? server.url, ownerKey, flags));
  if (flags.open) void openOwnersPage(server.url, ownerKey() ?? '');
  logger.info({ signal: await stopped }, 'Shutting down');
  forget?.();
  await server.close();
}

async function packagedPages(_http: unknown, site: SiteOptions): Promise<RequestHandler> {
  const { builtPages } = await import('../http/pages.ts');
  return builtPages(fileURLToPath(new URL('../../pages', import.meta.url)), site);
}

/** `gridroom serve`. The development server brings pages of its own. */
export function serveCommand(pages: ServerOptions['pages'] = packagedPages): Command {
  const command = new Command('serve')
    .description('run the server')
    .addOption(setting('--port <n>', `the port; also PORT (default: ${DEFAULT_PORT})`).argParser(parsePort))
    .addOption(setting('--host <address>', 'the interface to listen on').default('0.0.0.0'))
    .addOption(setting('--open', 'open the owner’s page in a browser, on another port if this one is taken'))
    .addOption(dataOption())
    .addOption(setting('--database-url <url>', 'use PostgreSQL, which several servers can share'))
    .addOption(setting('--public-url <url>', 'the address that links carry').argParser(address))
    .addOption(
      setting(
        '--trust-proxy <proxies>',
        'whose X-Forwarded headers to believe: "loopback", subnets, or a hop count',
      ),
    )
    .addOption(setting('--operator-key <key>', 'require this key to make a room').argParser(key))
    .addOption(
      setting('--owner-key <key>', `the key of all rooms, in place of the file ${OWNER_KEY_FILE}`).argParser(
        key,
      ),
    )
    .addOption(setting('--retention-days <n>', 'delete rooms unused for this long').argParser(integer(1)))
    .addOption(
      setting('--log-level <level>', 'how much to log')
        .choices(['info', 'warn', 'error', 'silent'])
        .default('info'),
    );

  const limitOptions = Object.entries(DEFAULT_LIMITS).map(([name, value]) => {
    const flag = `--limit-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)} <n>`;
    const option = setting(flag, '')
      .argParser(integer(MAY_BE_ZERO.includes(name) ? 0 : 1))
      .default(value);
    command.addOption(option.helpGroup('Limits:'));
    return [name, option.attributeName()] as const;
  });
  return command.action((flags: ServeFlags) => {
    const limits = Object.fromEntries(
      limitOptions.map(([name, flag]) => [name, Number(command.getOptionValue(flag))]),
    );
    return serve(flags, limits, pages);
  });
}
