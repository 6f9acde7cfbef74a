import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../shared/random.ts';
import { activityOf, call, metric, move, place, roomAt, STEP } from '../support/api.ts';
import { collect, toAndFro } from '../support/arena.ts';
import { ALL_ENTRIES, Ledger } from '../support/ledger.ts';
import { hasNginx, nginxFrom } from '../support/nginx.ts';
import { hasPostgres, postgres } from '../support/postgres.ts';
import { gridroom, serverProcess } from '../support/processes.ts';
import { faultyProxy } from '../support/proxy.ts';
import { later, oncePerFile, outcome, times, until } from '../support/scope.ts';

/** Three servers that start together on an empty database. */
async function startCluster() {
  const database = await postgres();
  const nodes = await Promise.all(
    times(3, () => serverProcess(['--database-url', database.url, '--trust-proxy', 'loopback'])),
  );
  return { database, nodes };
}

/** A new room on a cluster, as each of its servers serves it. */
async function withRoom({ database, nodes }, body?: object) {
  const room = await nodes[0].room(body);
  return { database, nodes, room, on: nodes.map(({ url }) => room.via(url)) };
}

const sharedCluster = oncePerFile(startCluster);

/** A room on a cluster of the test's own, whose servers it may stop. */
const cluster = async (body?: object) => withRoom(await startCluster(), body);

/** A room on the cluster of all the tests that stop nothing. */
const clusterRoom = async (body?: object) => withRoom(await sharedCluster(), body);

describe.skipIf(!hasPostgres)('three servers on one PostgreSQL', () => {
  test('through a kill, a freeze, restarts and a crash of the database, nothing is lost or doubled and all converge', async () => {
    const { database, nodes, room, on } = await cluster();
    const players = await Promise.all(times(9, (index) => on[index % 3].join('play')));
    const ledger = new Ledger();
    const accepted = [0, 0, 0];
    let isEditing = true;
    later(() => (isEditing = false));
    const editing = players.map(async (player, index) => {
      for (const random = seededRandom(index); isEditing; await sleep(random(40, 80))) {
        if (
          (await ledger.send(
            player,
            place({ row: random(0, 19), col: random(0, 19) }, random(0, 1) === 0),
          )) === 'accepted'
        )
          accepted[index % 3]++;
      }
    });
    /** Waits until commands have gone through each of these servers, and auto-play has gone on. */
    const workGoesOn = (...through: number[]) => {
      const [before, { epoch }] = [[...accepted], players[through[0]].state];
      return until(
        () =>
          through.every((node) => accepted[node] > before[node] + 20) &&
          players[through[0]].state.epoch > epoch + 3,
      );
    };
    await room.send({ type: 'play', epochsPerSecond: 10 });
    await workGoesOn(0, 1, 2);

    await nodes[0].kill();
    await workGoesOn(1, 2);
    await nodes[0].start();
    nodes[1].run.child.kill('SIGSTOP');
    await until(() => players[1].status === 'stale');
    await workGoesOn(0, 2);
    nodes[1].run.child.kill('SIGCONT');
    await workGoesOn(0, 1, 2);
    for (const node of nodes) {
      expect((await node.run.stop('SIGTERM')).status).toBe(0);
      await node.start();
      await workGoesOn(0, 1, 2);
    }

    await database.crash();
    for (const [index, node] of nodes.entries()) {
      expect([await outcome(on[index].send(STEP)), (await call(node.url, 'healthz')).status]).toEqual([
        'unavailable',
        503,
      ]);
    }
    await until(() => players.every(({ status }) => status === 'stale'), 5000);
    expect(await outcome(players[0].send(place({ row: 0, col: 0 })))).toBe('unavailable');
    await database.start();
    await workGoesOn(0, 1, 2);

    isEditing = false;
    await Promise.all(editing);
    await room.send({ type: 'pause' });
    const { seq, state } = await on[2].state();
    await until(() =>
      players.every(
        (player) => player.status === 'live' && player.seq === seq && isDeepStrictEqual(player.state, state),
      ),
    );
    expect(ledger.contradictions(await database.query(ALL_ENTRIES))).toEqual([]);
    expect(nodes.map(({ run }) => run.hasEnded || run.stderr.includes('Unexpected'))).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('a slow command gets in while other servers play at full speed', async () => {
    const { room, on } = await clusterRoom();
    const viewers = await Promise.all(on.map((each) => each.join('watch')));
    await room.send({ type: 'play', epochsPerSecond: 30 });
    await until(() => viewers.every(({ state }) => state.epoch > 3));
    expect(await outcome(room.send({ type: 'start-activity', activity: 'rescue' }))).toBe('accepted');
  });

  test('at 10 epochs a second, three servers make 10, not 30', async () => {
    const { database, room, on } = await clusterRoom();
    const viewers = await Promise.all(on.map((each) => each.join('watch')));
    await room.send({ type: 'play', epochsPerSecond: 10 });
    await until(() => viewers.every(({ state }) => state.epoch >= 40));
    const [{ time: began }, ...ticks] = await database.query(
      'select time from entries where log = $1 and seq between 1 and 41 order by seq',
      [room.id],
    );
    // However busy the machine is, no epoch may come before its time.
    ticks.forEach(({ time }, index) => expect(time - began).toBeGreaterThanOrEqual((index + 1) * 100));
  });

  test('a read or a refusal is never behind, a resend may go anywhere, and lost notifications only delay', async () => {
    const { database, on } = await clusterRoom({ game: 'jewels', rules: 'classic' });
    const viewers = await Promise.all(on.map((each) => each.join('watch')));
    const twins = await Promise.all(
      on.map((each) => each.post('commands', { id: 'once', command: move('east') })),
    );
    expect(twins.map(({ body }) => body)).toEqual(times(3, () => ({ seq: 1 })));

    // An entry that is written without any notification.
    const paused = (seq) =>
      database.query(
        `insert into entries (log, seq, time, author, delta, turn) values ($1, $2, 0, 'host', $3, 1)`,
        [on[0].id, seq, '{"type":"settings","settings":{"frozen":true}}'],
      );
    await paused(2);
    expect([(await on[1].state()).seq, await outcome(on[2].send(move('east'), on[2].keys.play))]).toEqual([
      2,
      'frozen',
    ]);
    await paused(3);
    await until(() => viewers.every(({ seq }) => seq === 3));
  });

  test("the roster spans servers and forgets a dead one's viewers; removal, renewal, forks and deletion reach all", async () => {
    const { nodes, on } = await cluster();
    const host = await on[0].join('host');
    const [ann, bob, spectator] = [
      await on[1].join('play'),
      await on[2].join('play'),
      await on[1].join('watch'),
    ];
    await on[2].join('watch');
    await until(() => host.presence.players === 2 && host.presence.spectators === 2);
    await host.send(STEP);
    await until(() => (host.callRoll(), host.presence.current === 2));
    await host.send({ type: 'rename', seat: bob.seat, name: 'Bob' });
    await until(() => ann.access.names[bob.seat] === 'Bob');
    await nodes[2].kill();
    await until(() => isDeepStrictEqual([host.presence.online, host.presence.spectators], [[ann.seat], 1]));

    await host.send({ type: 'remove', seat: ann.seat });
    await host.send({ type: 'renew', link: 'watch' });
    await until(() => ann.error?.code === 'removed' && spectator.error?.code === 'bad-key');
    const fork = roomAt(nodes[0].url, (await on[1].post('forks')).body);
    await on[1].delete();
    await until(() => host.error?.code === 'room-not-found');
    expect((await fork.state()).state).toEqual(host.state);
  });

  test('votes and a race span servers', async () => {
    const { room, on } = await clusterRoom({ game: 'jewels' });
    const players = await Promise.all(on.map((each) => each.join('play')));
    const screen = await on[2].join('screen');
    await room.send({ type: 'configure', driving: 'voting' });
    await Promise.all(['east', 'south', 'south'].map((way, index) => players[index].send(move(way))));
    await until(() => players.every(({ state }) => state.turn === 1));
    expect(players[0].state.robot).toEqual({ row: 1, col: 0 });

    await room.send({ type: 'start-activity', activity: 'race', from: 'present' });
    await until(() => players.every(({ ownBoard }) => ownBoard));
    for (const command of [move('east'), { type: 'use' }]) await players[1].ownBoard.send(command);
    await until(() => screen.wall?.tiles[0].bagValue === 10);
    expect((await on[0].join('play', { token: players[1].token })).ownBoard.state.bag.value).toBe(10);
    await room.send({ type: 'freeze', frozen: true });
    expect(await outcome(players[2].ownBoard.send(move('east')))).toBe('frozen');
    await on[2].send({ type: 'finish-activity' });
    expect((await on[0].get('results')).body.results).toMatchObject([
      { seat: players[1].seat, rank: 1 },
      { rank: 2 },
      { rank: 2 },
    ]);
  });

  test('an Arena has one map, one clock and one pace on three servers, and outlives the one that started it', async () => {
    const { nodes, room, on } = await cluster({ game: 'jewels' });
    const players = await Promise.all(on.slice(1).map((each) => each.join('play')));
    await room.send({ type: 'start-activity', activity: 'arena', seed: 1 });
    await Promise.all(players.map(collect));
    await nodes[0].kill();
    const { beat } = players[0].state;
    await until(() => players[0].state.beat > beat + 2);
    const { beganAt } = activityOf(players[0]);
    expect(players[0].state.beat).toBeLessThanOrEqual((players[0].serverTime - beganAt) / 500 + 1);

    const [{ state: arena, seat, token }] = players;
    const [began, shuttle] = [performance.now(), toAndFro(arena, seat)];
    const outcomes = [];
    for (const nth of times(12, Number)) {
      const taken = outcomes.filter((each) => each === 'accepted').length;
      outcomes.push(await outcome(on[1 + (nth % 2)].send(shuttle[taken % 2], token)));
    }
    const allowed = 2 + Math.ceil((performance.now() - began) / 250);
    expect(outcomes.filter((each) => each === 'accepted').length).toBeLessThanOrEqual(allowed);
    expect(outcomes).toContain('rate-limited');
    await on[2].send({ type: 'freeze', frozen: true });
    const { state } = await on[1].state();
    await until(() => players.every((player) => isDeepStrictEqual(player.state, state)));
  });

  test('Rescue runs at its speed on three servers, and a guess made on one is revealed by another', async () => {
    const { room, on } = await clusterRoom({ game: 'ocean', preset: 'tiny' });
    const players = await Promise.all(on.map((each) => each.join('play')));
    const screen = await on[2].join('screen');
    await room.send({ type: 'start-activity', activity: 'rescue', from: 'present', epochs: 5 });
    await (await until(() => players[1].ownBoard)).send({ type: 'play', epochsPerSecond: 30 });
    await until(() => screen.wall?.tiles[0]?.score === 2);
    expect(players[1].ownBoard.own.commands).toBe(5);
    await room.send({ type: 'finish-activity' });

    await room.send({ type: 'start-activity', activity: 'predict', animal: 2 });
    await players[1].send({ type: 'guess', guess: 'eaten' });
    await on[2].send({ type: 'finish-activity' });
    expect((await room.get('results')).body.results[0]).toMatchObject({ seat: players[1].seat, score: 1 });
  });

  test.skipIf(!hasNginx)(
    "behind nginx one address is spread out, polling works, and a killed server's viewers are back within 3 seconds",
    async () => {
      const { nodes, room } = await cluster();
      const front = await nginxFrom('cluster.md', {
        3001: nodes[0].port,
        3002: nodes[1].port,
        3003: nodes[2].port,
      });
      const noWebSockets = Object.assign(await faultyProxy(front), { webSockets: 'refuse' });
      const players = await Promise.all(
        times(45, (index) => room.via(index % 3 === 0 ? noWebSockets.url : front).join('play')),
      );
      const seats = players.map(({ seat }) => seat);
      for (const { url } of nodes) expect(await metric(url, 'connections{role="play"}')).toBeGreaterThan(0);
      const stock = room.via(front).socket('host', {}, { transports: ['polling'] });
      expect(await stock.socket.emitWithAck('command', { command: STEP })).toHaveProperty('seq');

      await nodes[1].kill();
      const seq = await room.send(STEP);
      await until(() => players.every((player) => player.status === 'live' && player.seq === seq), 3000);
      expect(players.map(({ seat }) => seat)).toEqual(seats);
      expect(players[0].room.seats).toHaveLength(45);
    },
  );

  test('one command moves a SQLite store up, with every link, code, seat and own board', async () => {
    const [database, old] = [await postgres(), await serverProcess()];
    const room = await old.room({ game: 'jewels', rules: 'classic' });
    const [host, player] = [await room.join('host'), await room.join('play')];
    await Promise.all(times(480, (index) => host.send(move(index % 2 ? 'west' : 'east'))));
    await host.send({ type: 'start-activity', activity: 'race', from: 'present' });
    await (await until(() => player.ownBoard)).send(move('east'));
    const history = (await room.get('history.csv')).text;
    const moveToPostgres = () =>
      gridroom(['move-to-postgres', '--data', old.data, '--database-url', database.url]);
    expect((await moveToPostgres()).stderr).toContain('Another Gridroom is using');
    await old.kill();
    expect(await moveToPostgres()).toMatchObject({ status: 0, stdout: expect.stringMatching(/: 1\n$/) });
    expect(await moveToPostgres()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Nothing was copied'),
    });

    const moved = room.via((await serverProcess(['--database-url', database.url])).url);
    const back = await moved.join('play', { token: player.token });
    expect([back.seat, back.room, back.ownBoard.own]).toEqual([
      player.seat,
      player.room,
      player.ownBoard.own,
    ]);
    for (const key of Object.values(room.keys))
      expect((await moved.get('history.csv', key)).text).toBe(history);
    expect((await call(moved.url, 'api/join', { body: { code: room.code } })).body.id).toBe(room.id);
  });
});
