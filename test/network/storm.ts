import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import Database from 'libsql';
import { ACTIVITY_NAMES } from '../../shared/activities/models.ts';
import { seededRandom } from '../../shared/random.ts';
import { activityOf, metric, roomAt } from '../support/api.ts';
import { HOUR_MS, settableClock } from '../support/clock.ts';
import { filesHolding } from '../support/disk.ts';
import { ALL_ENTRIES, Ledger } from '../support/ledger.ts';
import { serverProcess } from '../support/processes.ts';
import { faultyProxy } from '../support/proxy.ts';
import { times, until } from '../support/scope.ts';
import { hostCommand, playerCommand, STORM_LESSON } from './random-commands.ts';

const PLAYERS_PER_ROOM = 6;
const LONGEST_MS = 120 * 60_000;
const COMMAND_TYPES =
  `rewind undo step obstacle move start-activity finish-activity cancel-activity add-time go-to-step
  run-ahead freeze rename guess program open-challenge reopen-activity count-activity merge-seat readmit extend`.split(
    /\s+/,
  );
const UNHINDERED = [
  '--limit-player-bytes-per-hour',
  '--limit-stored-bytes-per-day',
  '--limit-entries',
  '--limit-player-burst',
  '--limit-player-commands-per-second',
  '--limit-host-commands-per-second',
].flatMap((flag) => [flag, `${2 ** 40}`]);

/** Stops all that runs by itself, and gives the room's last seq. */
async function bringToRest(room) {
  await room.send({ type: 'freeze', frozen: true });
  return room.send({ type: 'pause' });
}

/** Forks a room halfway to a seq. An Arena's board cannot be forked, so from there it goes further back. */
async function forkBefore(room, seq: number) {
  const at = seq >> 1;
  const { status, code, body, text } = await room.post('forks', { at });
  if (code === 'wrong-game' && at > 0) return forkBefore(room, at);
  if (status !== 201) throw new Error(text);
  return body;
}

/**
 * Random commands from many clients in both games and in a lesson, while links drop, stall and lose answers, and the server is
 * killed. The seed fixes each client's choices; the timing is the machine's. `calm` commands follow the last
 * kill, so that one process lives long enough for its memory to be watched.
 */
export async function storm({ seed, commands, kills, calm = 0, report = (_line: string) => {} }) {
  const clock = settableClock();
  const server = await serverProcess(UNHINDERED, { nodeFlags: clock.nodeFlags });
  const proxy = await faultyProxy(server.url);
  const ledger = new Ledger();
  const happened = Object.assign(proxy.happened, {
    kills: 0,
    forks: 0,
    ownCommands: 0,
    clockJumps: 0,
    deletions: 0,
  });
  const members = [];
  const working: Promise<unknown>[] = [];
  const memory = [];
  const deleted = [];
  const finished = new Set();
  const deadline = Date.now() + LONGEST_MS;
  let streams = 0;
  let isRaging = true;

  async function act(connection) {
    const random = seededRandom(seed, ++streams);
    while (isRaging) {
      const { ownBoard: own, role } = connection;
      const result = await ledger.send(
        connection,
        (role === 'host' ? hostCommand : playerCommand)(random, connection),
        own,
      );
      if (activityOf(connection)?.results) finished.add(activityOf(connection).kind);
      if (own && result === 'accepted') happened.ownCommands++;
      await sleep(role === 'host' || result === 'offline' ? random(20, 100) : random(0, 8));
    }
  }

  async function populate(room, players: number) {
    const joins = ['host', 'watch', ...times(players, () => 'play')].map((role) =>
      until(
        () =>
          room
            .via(proxy.url)
            .join(role)
            .catch(() => undefined),
        60_000,
      ),
    );
    for (const connection of await Promise.all(joins)) {
      members.push({ room, connection });
      if (connection.role !== 'watch') working.push(act(connection));
    }
  }

  async function breakLinks() {
    const random = seededRandom(seed, ++streams);
    for (let round = 0; isRaging; round++) {
      await sleep(random(40, 160));
      const link = [...proxy.links][random(0, Math.max(0, proxy.links.size - 1))];
      if (!link) continue;
      if (round % 3 === 0) link.drop();
      else link.set(round % 3 === 1 ? 'hold' : 'lose-answers');
      // One stall in ten outlasts the client's patience.
      const lasts = round % 30 === 1 ? 5000 : random(50, 400);
      if (round % 3 > 0)
        working.push(sleep(lasts).then(() => (round % 3 === 1 ? link.set('none') : link.drop())));
    }
  }

  /** The machine's clock jumps either way, and a room with a name in it is made and deleted. */
  async function disturb() {
    const random = seededRandom(seed, ++streams);
    while (isRaging) {
      await sleep(random(500, 1500));
      clock.shift(happened.clockJumps++ % 2 ? HOUR_MS : -HOUR_MS);
      const title = `Doomed class ${happened.clockJumps}.`;
      const doomed = await server.room({ game: 'ocean', title }).catch(() => undefined);
      // A kill may come between a deletion and its answer.
      const isGone = async () => [204, 404].includes((await doomed.delete().catch(() => ({}))).status);
      if (doomed && (await until(isGone, 60_000))) happened.deletions = deleted.push(title);
    }
  }

  let last = { at: performance.now(), cpu: process.cpuUsage(), acknowledged: 0 };
  /** Reports the pace since the last report, and this process's part in it. */
  function reportPace(what: string) {
    const { user, system } = process.cpuUsage(last.cpu);
    const [ms, count] = [performance.now() - last.at, ledger.acknowledged - last.acknowledged];
    const [pace, cost] = [(count * 1000) / ms, (user + system) / count].map(Math.round);
    report(`${what}: ${ledger.acknowledged} acknowledged, ${pace} a second, ${cost} µs each in the clients`);
    last = { at: performance.now(), cpu: process.cpuUsage(), acknowledged: ledger.acknowledged };
  }

  const reach = (count: number) => until(() => ledger.acknowledged >= count, deadline - Date.now());
  const rooms = [
    await server.room({ game: 'ocean', mode: 'friends', seed }),
    await server.room({ game: 'jewels', mode: 'friends', seed }),
    await server.room({ game: 'ocean', mode: 'friends', seed }),
  ];
  await rooms[2].put('lesson', STORM_LESSON);
  await rooms[2].post('roster', { names: ['Student 0', 'Student 1'] });
  await rooms[2].send({ type: 'configure', locked: false });
  await rooms[2].post('seats');
  try {
    await Promise.all(rooms.map((room) => populate(room, PLAYERS_PER_ROOM)));
    working.push(breakLinks(), disturb());
    for (let kill = 1; kill <= kills; kill++) {
      await reach((commands * kill) / (kills + 1));
      if (kill <= 4) {
        const source = rooms[kill % 2];
        await populate(roomAt(server.url, await forkBefore(source, (await source.state()).seq)), 3);
        happened.forks++;
      }
      await server.kill();
      happened.kills++;
      const killedAt = performance.now();
      await server.start();
      reportPace(`kill ${kill}, back after ${Math.round(performance.now() - killedAt)} ms`);
    }
    await reach(commands);
    // The storm lasts until it has had one of everything.
    await until(
      () =>
        COMMAND_TYPES.every((type) => ledger.accepted[type]) &&
        ACTIVITY_NAMES.every((name) => finished.has(name)) &&
        Object.values(happened).every(Boolean),
      120_000,
    );
    for (let tenth = 1; calm > 0 && tenth <= 10; tenth++) {
      await reach(commands + (calm * tenth) / 10);
      reportPace('calm');
      memory.push(Math.round((await metric(server.url, 'resident_bytes')) / 2 ** 20));
    }
  } finally {
    isRaging = false;
    while (working.length > 0) await working.pop();
  }

  const heads = new Map();
  for (const room of new Set(members.map((member) => member.room))) heads.set(room, await bringToRest(room));
  await until(() =>
    members.every(
      ({ room, connection }) => connection.status === 'live' && connection.seq >= heads.get(room),
    ),
  );
  // The wall goes by the clock, so it may be a moment behind the entries.
  await sleep(2000);
  const view = ({ seq, room, ownBoard, access, wall }) => [
    seq,
    room,
    ownBoard?.own,
    access.names,
    access.work,
    wall,
  ];
  const views = members.map(({ connection }) => view(connection));
  for (const { connection } of members) connection.close();

  // A new process knows nothing but the store, so what it tells a newcomer is the store's own word.
  await server.kill();
  await server.start();
  let diverged = 0;
  // A player is told the names of those who are online, so all come back before any is compared.
  const newcomers = [];
  for (const { room, connection } of members)
    newcomers.push(await room.join(connection.role, { token: connection.token }));
  for (const [index, newcomer] of newcomers.entries())
    await until(() => isDeepStrictEqual(views[index], view(newcomer)), 5000).catch(() => {
      diverged++;
      const parts = view(newcomer).flatMap((part, at) =>
        isDeepStrictEqual(part, views[index][at]) ? [] : at,
      );
      console.error(`A ${newcomer.role} differs from the store in the parts ${parts.join()} of its view.`);
    });
  const file = new Database(`${server.data}/gridroom.db`);
  const contradictions = ledger.contradictions(file.prepare(ALL_ENTRIES).iterate([]));
  file.close();
  function notErased() {
    const files = filesHolding(server.data, 'Doomed class');
    const left = files.flatMap((name) =>
      readFileSync(join(server.data, name), 'latin1').match(/Doomed class \d+\./g),
    );
    return deleted.filter((title) => left.includes(title));
  }
  await until(() => notErased().length === 0).catch(() =>
    contradictions.push(`not erased: ${notErased().join()}`),
  );
  const { acknowledged, accepted, outcomes } = ledger;
  return {
    acknowledged,
    clients: members.length,
    contradictions,
    diverged,
    happened,
    accepted,
    refused: outcomes,
    memory,
  };
}
