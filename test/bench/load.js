// The load on one server, in a process of its own. It does what its parent asks, and answers.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { ocean } from '../../dist/shared/games/ocean/game.js';
import { DRIVERS } from './drivers.js';
import { edit, movingOcean } from './ocean.js';

const JOINING_AT_ONCE = 100;
const STALL_MS = 10_000;
const rooms = [];
let work;

async function many(count, make) {
  const made = [];
  while (made.length < count)
    made.push(
      ...(await Promise.all(Array.from({ length: Math.min(JOINING_AT_ONCE, count - made.length) }, make))),
    );
  return made;
}

const viewersOf = (room) => [...room.players, ...room.viewers];
const seqAt = (room, viewer, index) =>
  room.driver.seqOf ? room.driver.seqOf(viewer.arrivals.at(index)) : viewer.arrivals.at(index);

/** Waits until every viewer is current. A saturated server may take long over that, but may not stand still. */
async function drain() {
  const isCurrent = (room) =>
    room.driver.seq() === room.head &&
    viewersOf(room).every((viewer) => seqAt(room, viewer, -1) === room.head);
  for (let last = {}; !rooms.every(isCurrent); await sleep(20)) {
    const reached = rooms.reduce((sum, { driver }) => sum + driver.seq(), 0);
    if (reached !== last.reached) last = { reached, at: Date.now() };
    if (Date.now() - last.at < STALL_MS) continue;
    const room = rooms.find((each) => !isCurrent(each));
    const seqs = new Set(viewersOf(room).map((viewer) => seqAt(room, viewer, -1)));
    const closed = viewersOf(room).filter(({ socket }) => socket.readyState !== socket.OPEN).length;
    assert.fail(
      `${work.contender} is at ${room.head}, its real client at ${room.driver.seq()}, its viewers at ${[...seqs].join()}; ${closed} were dropped.`,
    );
  }
}

/** From each command being sent to each of these viewers having it. */
function latencies(group) {
  const all = [];
  for (const room of rooms) {
    for (const viewer of room[group]) {
      let arrival = 0;
      for (const { seq, time } of room.sent) {
        while (seqAt(room, viewer, arrival + 1) < seq) arrival += 2;
        all.push(viewer.arrivals[arrival] - time);
      }
    }
  }
  const sorted = Float64Array.from(all).sort();
  return { p50: sorted[Math.floor(all.length * 0.5)], p99: sorted[Math.floor(all.length * 0.99)] };
}

const requests = {
  /** Opens rooms until there are as many as the workload has. */
  async open({ url, ...given }) {
    work = given;
    for (let index = rooms.length; index < work.rooms; index++) {
      const driver = await DRIVERS[work.contender](url, { name: `room${index}`, ...work });
      const players = await many(work.players, driver.player);
      const senders = work.players > 0 ? players : [await driver.host()];
      const head = driver.seq();
      rooms.push({ driver, players, senders, head, viewers: [], commands: 0, board: movingOcean() });
    }
  },

  /** Has viewers join until the rooms hold this share of them. */
  async fill({ share }) {
    for (const { driver, viewers } of rooms)
      viewers.push(...(await many(Math.round(work.viewers * share) - viewers.length, driver.viewer)));
  },

  /** Sends commands at the workload's rate, whatever the server does, and waits until all have arrived. */
  async run({ seconds }) {
    const bytesRead = () =>
      rooms.flatMap((room) => room.viewers).reduce((sum, viewer) => sum + viewer.bytes(), 0);
    for (const room of rooms) {
      room.sent = [];
      room.driver.forget?.();
      for (const viewer of viewersOf(room)) viewer.arrivals.length = 0;
    }
    const [began, bytesBefore, gap] = [performance.now(), bytesRead(), 1000 / work.rate / rooms.length];
    const total = Math.round(seconds * work.rate) * rooms.length;
    for (let count = 0; count < total; count++) {
      // Off any fixed beat, so that commands do not keep one phase against a server's own timer.
      const wait = began + (count + Math.random() * 0.5) * gap - performance.now();
      if (wait > 0) await sleep(wait);
      const room = rooms[count % rooms.length];
      const command = work.players > 0 ? edit(room.commands) : { type: 'step' };
      room.sent.push({ seq: ++room.head, time: performance.now() });
      room.senders[room.commands++ % room.senders.length].send(command);
      room.board = ocean.apply(room.board, ocean.decide(room.board, command, {}));
    }
    await drain();
    return {
      updates: total * (work.viewers + work.players),
      bytes: (bytesRead() - bytesBefore) / (total * work.viewers),
    };
  },

  report() {
    const summary = ({ animals, obstacles }) => [animals.map(({ row, col }) => [row, col]), obstacles.length];
    for (const { driver, board } of rooms)
      if (driver.board) assert.deepEqual(summary(driver.board()), summary(board));
    return { ...latencies('viewers'), playersP99: latencies('players').p99 };
  },
};

process.on('message', async ({ request, ...given }) => process.send((await requests[request](given)) ?? {}));
