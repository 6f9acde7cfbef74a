// From the QR code to the board, on a phone that has never been here, over a slow link.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeRoom } from '../support/api.ts';
import { atSchool, launch, PHONE } from '../support/browser.ts';
import { freePort } from '../support/processes.ts';
import { cleanUpAll, later, times } from '../support/scope.ts';
import { median, table } from './figures.ts';
import { probedServer } from './processes.ts';

const ROUND_TRIP_MS = 150;
const BYTES_A_MS = 1_600_000 / 8 / 1000;
const PACKET_BYTES = 1460;

/** A proxy whose connections share one link. Each costs a round trip to open, and they take turns packet by packet. */
async function slowLink(target: string) {
  const waiting = new Map<object, (() => void)[]>();
  let freeAt = 0;
  const timer = setInterval(() => {
    freeAt = Math.max(freeAt, performance.now() - 2);
    for (const [socket, packets] of waiting) {
      if (freeAt > performance.now()) return;
      waiting.delete(socket);
      packets.shift()();
      if (packets.length > 0) waiting.set(socket, packets);
    }
  }, 1);
  const proxy = createServer({ noDelay: true }, (client) => {
    const [server, openAt] = [
      connect(Number(new URL(target).port), '127.0.0.1'),
      performance.now() + ROUND_TRIP_MS,
    ];
    let upward = Promise.resolve();
    client.on('data', (bytes) => {
      const arrival = sleep(Math.max(0, openAt - performance.now()) + ROUND_TRIP_MS / 2);
      upward = upward.then(() => arrival).then(() => void server.write(bytes));
    });
    server.setNoDelay().on('data', (bytes) => {
      const packets = times(Math.ceil(bytes.length / PACKET_BYTES), (nth) => () => {
        const packet = bytes.subarray(nth * PACKET_BYTES, (nth + 1) * PACKET_BYTES);
        freeAt += packet.length / BYTES_A_MS;
        setTimeout(() => client.write(packet), ROUND_TRIP_MS / 2);
      });
      waiting.set(client, [...(waiting.get(client) ?? []), ...packets]);
    });
    for (const [one, other] of [
      [client, server],
      [server, client],
    ])
      one.on('error', () => {}).on('close', () => other.destroy());
  });
  const port = await freePort();
  await once(proxy.listen(port, '127.0.0.1'), 'listening');
  later(() => clearInterval(timer));
  later(() => proxy.close());
  return `http://127.0.0.1:${port}/`;
}

/** The page notes when its board first has cells, so that no waiting of the driver's is counted. */
const NOTE_BOARD = `new MutationObserver(() => {
  if (document.querySelector('[role=gridcell]')) window.boardAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })`;

export async function joining({ only = ['gridroom'], rounds }) {
  const entrants = [];
  for (const name of only) {
    const { url } = await probedServer(name);
    const { code } = await makeRoom(url, { game: 'ocean', mode: 'class' });
    entrants.push({ name, link: atSchool(`${await slowLink(url)}join#${code}`), took: [] });
  }
  const browser = await launch();
  for (const _ of times(rounds, Number))
    for (const { link, took } of entrants) {
      const page = await browser.visit('about:blank', PHONE);
      await page.addInitScript(NOTE_BOARD);
      await page.goto(link, { waitUntil: 'commit' });
      took.push(await (await page.waitForFunction(() => window['boardAt'])).jsonValue());
      await page.context().close();
    }
  const last = entrants.at(-1).took;
  const rows = entrants.map(({ name, took }) => [
    name,
    median(took),
    median(took.map((ms, nth) => ms / last[nth])),
  ]);
  table('From the QR code to the board', ['Server', 'ms', 'To the last'], rows);
  await cleanUpAll();
}
