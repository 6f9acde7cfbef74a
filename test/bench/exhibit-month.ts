// The real rooms, pipeline, clock and SQLite store on simulated timers. Visitors come and go without sockets.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { install } from '@sinonjs/fake-timers';
import { pino } from 'pino';

const clock = install({
  now: new Date().setHours(8, 0, 0, 0),
  toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance', 'hrtime'],
});
// These take hold of the timers as they load.
const { DiskAllowances } = await import('../../server/limits/disk-allowances.ts');
const { DEFAULT_LIMITS: limits } = await import('../../server/limits/limits.ts');
const { CommandPipeline } = await import('../../server/rooms/command-pipeline.ts');
const { Rooms } = await import('../../server/rooms/rooms.ts');
const { Metrics } = await import('../../server/services/metrics.ts');
const { SqliteStore } = await import('../../server/store/sqlite.ts');
const { readNewRoom } = await import('../../server/workers/jobs.ts');
const { seededRandom } = await import('../../shared/random.ts');
const { roomForViewers } = await import('../../shared/room/privacy.ts');
const { DIRECTIONS } = await import('../../shared/games/jewels/state.ts');

const IN_THE_GAME = [
  'occupied',
  'out-of-bounds',
  'no-obstacles-left',
  'game-over',
  'activity-running',
  'wrong-game',
];
const [HOUR_MS, VISITORS] = [3_600_000, 500];
const [folder, days] = [process.argv[2], Number(process.argv[3])];
const logger = pino({ level: 'warn' });
const store = await SqliteStore.open(folder, logger);
const services: any = {
  store,
  logger,
  limits,
  metrics: new Metrics(),
  allowances: new DiskAllowances(limits, store, 'address'),
  workers: { run: async (_room, job, ...args) => job(...args) },
  ownerKey: () => undefined,
};
// Its sampling of the event loop would be most of the timers.
services.metrics.close();
const [rooms, commands] = [new Rooms(services), new CommandPipeline(services)];
const made = await rooms.create(readNewRoom('{"game":"ocean","mode":"exhibit"}', 1, limits).room, '');
const random = seededRandom(1);
const rows = [];
let [rounds, entries] = [0, 0];

for (let day = 1; day <= days; day++) {
  const { room, leave } = await rooms.enter(made.id, made.secrets.get('key:screen'), '127.0.0.1');
  const online = new Set<string>();
  const attend = () =>
    room.attend({ online: [...online], rollCall: false, current: [], spectators: 0, hosts: 0, screens: 1 });
  const greetings = [];
  let mostSeats = 0;
  room.on('grew', (deltas) => (rounds += deltas.filter(({ type }) => type === 'activity-finished').length));

  /** A visitor stays for up to four minutes, and taps about every five seconds. */
  async function visit() {
    const { seat } = await room.takeSeat();
    online.add(seat);
    attend();
    greetings.push(JSON.stringify(roomForViewers(room.state)).length);
    mostSeats = Math.max(mostSeats, room.state.seats.length);
    const tapping = setInterval(
      () => {
        const { game, rows, cols } = room.state.board as any;
        const command =
          game === 'arena'
            ? { type: 'move', direction: DIRECTIONS[random(0, 3)] }
            : { type: 'obstacle', row: random(0, rows - 1), col: random(0, cols - 1), present: true };
        commands.send(room, { role: 'play', seat }, { command }, 'room').catch(({ code }) => {
          if (!IN_THE_GAME.includes(code)) throw new Error(code);
        });
      },
      random(3000, 7000),
    );
    setTimeout(
      () => {
        clearInterval(tapping);
        online.delete(seat);
        attend();
      },
      random(20_000, 240_000),
    );
  }

  attend();
  for (let visitor = 0; visitor < VISITORS; visitor++)
    setTimeout(() => void visit(), random(0, 9.9 * HOUR_MS));
  for (const closing = Date.now() + 10 * HOUR_MS; Date.now() < closing; await room.log.settled())
    await clock.nextAsync();
  await room.record.all();
  gc();
  const [heap, bytes] = [process.memoryUsage().heapUsed, statSync(join(folder, 'gridroom.db')).size];
  entries = room.log.seq;
  room.attend(undefined);
  leave();
  await clock.tickAsync(14 * HOUR_MS);
  const greeting = greetings.reduce((sum, each) => sum + each) / greetings.length;
  if ([1, 2, 3, 5, 10, 20, days].includes(day))
    rows.push(
      [day, day * VISITORS, rounds, entries]
        .map(String)
        .concat([bytes / 1e6, heap / 1e6, greeting / 1000, `${mostSeats}`] as any),
    );
}
await store.close();
process.send(rows, () => process.exit(0));
