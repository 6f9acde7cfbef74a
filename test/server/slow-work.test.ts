import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../server/limits/limits.ts';
import { WorkerPool } from '../../server/workers/pool.ts';
import { prepareActivity } from '../../shared/activities/registry.ts';
import { nextMove, startGame } from '../../shared/games/registry.ts';
import { freeCells, move, place, STEP } from '../support/api.ts';
import { largeOcean, LARGEST_RESCUE } from '../support/heavy.ts';
import { later, outcome, times, until } from '../support/scope.ts';
import { SHARED_WORKERS, SILENT, testRoom } from '../support/server.ts';

const RESCUE_HERE = { type: 'start-activity', activity: 'rescue', from: 'present' };

/** A server whose jobs wait until the test lets them go, so that what happens meanwhile does not depend on speed. */
async function withHeldJobs(body: object, limits = {}, only?: string) {
  const { promise: released, resolve: release } = deferred();
  const started = [];
  const workers = {
    async run(...job) {
      if (only && job[1].name !== only) return SHARED_WORKERS.run(...job);
      started.push(job[1].name);
      await released;
      return SHARED_WORKERS.run(...job);
    },
    async close() {},
  };
  const room = await testRoom(body, { workers, limits });
  later(release);
  return { room, started, release };
}

function deferred() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}

describe('while a worker prepares a command', () => {
  test('its room takes a freeze, a new seat and the commands of others', async () => {
    const { room, started, release } = await withHeldJobs({ game: 'ocean', preset: 'tiny' });
    const host = await room.join('host');
    const starting = host.send(RESCUE_HERE);
    await until(() => started.length === 1);
    const player = await room.join('play');
    await player.send(place({ row: 0, col: 0 }));
    await host.send({ type: 'freeze', frozen: true });
    release();
    expect(await starting).toEqual({ seq: 4 });
  });

  test("its author's later commands keep their order", async () => {
    const { room, started, release } = await withHeldJobs({ game: 'jewels' });
    const host = await room.join('host');
    const sent = [{ type: 'play', epochsPerSecond: 0.1 }, { type: 'pause' }, move('east')].map((command) =>
      host.send(command),
    );
    await until(() => started.length === 1);
    await host.send({ type: 'freeze', frozen: true });
    release();
    expect(await Promise.all(sent)).toEqual([{ seq: 2 }, { seq: 3 }, { seq: 4 }]);
    expect(host.room.settings.playing).toBe(false);
  });

  test('a removal does not overtake them', async () => {
    const { room, started, release } = await withHeldJobs({ game: 'jewels' });
    const [host, { access }] = [await room.join('host'), await room.join('play')];
    const { seat } = access;
    const sent = [{ type: 'hint' }, { type: 'pick-driver', seat }, { type: 'remove', seat }].map((command) =>
      outcome(host.send(command)),
    );
    await until(() => started.length === 1);
    await host.send({ type: 'freeze', frozen: true });
    release();
    expect(await Promise.all(sent)).toEqual(times(3, () => 'accepted'));
  });

  test('a shutdown waits for it, and refuses those behind it', async () => {
    const { room, started, release } = await withHeldJobs({ game: 'jewels' });
    const host = await room.join('host');
    const sent = times(2, () => outcome(host.send({ type: 'hint' })));
    await host.send({ type: 'freeze', frozen: true });
    await until(() => started.length === 1);
    const closing = room.server.close();
    release();
    expect(await Promise.all(sent)).toEqual(['accepted', 'unavailable']);
    await closing;
  });

  test('its deadline can pass, and it is then not applied', async () => {
    const { room, started, release } = await withHeldJobs({ game: 'ocean', preset: 'tiny' });
    const deadline = Date.now() + 1000;
    const answer = room.post('commands', { command: RESCUE_HERE, deadline });
    await until(() => started.length === 1 && Date.now() > deadline);
    release();
    expect((await answer).code).toBe('expired');
    expect((await room.state()).seq).toBe(0);
  });

  test('the robot can move on, and the hint is then for the new board', async () => {
    const { room, started, release } = await withHeldJobs({ game: 'jewels', rules: 'classic' });
    const [host, player] = [await room.join('host'), await room.join('play')];
    const hinting = host.send({ type: 'hint' });
    await until(() => started.length === 1);
    for (const direction of ['south', 'south']) await player.send(move(direction));
    release();
    await hinting;
    expect(host.room.hint).toEqual({ type: 'use' });
  });

  test('too many commands behind it are refused at once, by name', async () => {
    const { room, release } = await withHeldJobs({ game: 'jewels' }, { jobsWaiting: 2 });
    const host = await room.join('host');
    const sent = times(4, () => host.send({ type: 'hint' }));
    await expect(sent.pop()).rejects.toMatchObject({
      code: 'rate-limited',
      message: expect.stringContaining('2 jobs waiting'),
    });
    release();
    expect(await Promise.all(sent.map(outcome))).toEqual(times(3, () => 'accepted'));
  });
});

test('while its timer finishes an activity, a room takes a freeze and a new seat over HTTP', async () => {
  const { room, started, release } = await withHeldJobs({ game: 'ocean', preset: 'tiny' }, {}, 'autoPlay');
  const player = await room.join('play');
  await room.send({ ...RESCUE_HERE, seconds: 3 });
  await (await until(() => player.ownBoard)).send(place({ row: 0, col: 0 }));
  await until(() => started.length === 1);
  const results = room.get('results');
  await room.send({ type: 'freeze', frozen: true });
  expect((await room.post('seats')).status).toBe(201);
  expect(started).toEqual(['autoPlay']);
  release();
  expect((await results).body.finished).toBe(true);
});

test('a refused command costs no job, and twenty questions about one board cost one', async () => {
  const { room, started, release } = await withHeldJobs({
    game: 'jewels',
    preset: 'starter',
    mode: 'friends',
  });
  const player = await room.join('play');
  expect(await outcome(player.send({ type: 'hint' }))).toBe('forbidden');
  expect(started).toEqual([]);
  release();
  expect(await Promise.all(times(20, () => outcome(player.send({ type: 'play' }))))).toEqual(
    times(20, () => 'no-solution'),
  );
  expect(started).toEqual(['nextMove']);
});

test.each([
  [{ animalEpochs: 900 }, 'may be 900 at most, and this is 48 × 20'],
  [{ rescueAnimals: 47 }, '47 animals at most, and this has 48'],
])('a Rescue past the limit %o is refused before any work', async (limits, message) => {
  const { room, started } = await withHeldJobs({ game: 'ocean' }, limits);
  expect((await room.post('commands', { command: RESCUE_HERE })).body.error).toEqual({
    code: 'too-large',
    message: expect.stringContaining(message),
  });
  expect(started).toEqual([]);
});

describe('the pool', () => {
  function poolWith(limits: object) {
    const pool = new WorkerPool({ ...DEFAULT_LIMITS, ...limits }, SILENT);
    later(() => pool.close());
    const board = startGame('ocean', {}, 1);
    return {
      quick: (owner) => pool.run(owner, nextMove, board),
      endless: (owner) => pool.run(owner, prepareActivity, board, { ...LARGEST_RESCUE, epochs: 1e9 }, 1, []),
    };
  }

  test('one owner gets one thread and a bounded queue, and others go on', async () => {
    const { quick, endless } = poolWith({ workers: 2, jobsWaiting: 2 });
    void outcome(endless('busy'));
    await quick('other');
    const queued = times(3, () => outcome(endless('busy')));
    expect(await queued[2]).toBe('rate-limited');
    expect(await quick('other')).toEqual(STEP);
  });

  test("the long jobs of many owners leave a thread for another's short one", async () => {
    const { quick, endless } = poolWith({ workers: 2 });
    let stopped = 0;
    for (const owner of ['a', 'b', 'c']) void outcome(endless(owner)).then(() => stopped++);
    for (const _ of times(2, Number)) expect(await quick('other')).toEqual(STEP);
    expect(stopped).toBe(0);
  });

  test('a job that takes too long is stopped, and refused by name', async () => {
    const { endless } = poolWith({ workers: 1, jobSeconds: 1.5 });
    await expect(endless('room')).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('1.5 seconds'),
    });
  });
});

describe('own boards', () => {
  async function inRescue(animals: number, limits = {}) {
    const room = await testRoom(
      { game: 'ocean', scenario: largeOcean(animals) },
      { limits: { rescueAnimals: animals, ...limits } },
    );
    const player = await room.join('play');
    await room.send({ ...RESCUE_HERE, obstacles: 1, epochs: 2 });
    const ownEntries = () =>
      room.server.store.db.selectFrom('entries').select('delta').where('log', '!=', room.id).execute();
    return { room, own: await until(() => player.ownBoard), ownEntries };
  }

  test('keep to the limit of entries, and can still be finished', async () => {
    const { room, own } = await inRescue(10, { entries: 3 });
    await own.send(STEP);
    await own.send({ type: 'reset' });
    await own.send(STEP);
    expect(await outcome(own.send({ type: 'reset' }))).toBe('log-full');
    await room.send({ type: 'finish-activity' });
    expect((await room.get('results')).body.results).toMatchObject([{ score: 9 }]);
  });

  test('keep to a deadline', async () => {
    const { room } = await inRescue(10);
    const { token } = (await room.post('seats')).body;
    expect((await room.post('commands', { board: 'own', command: STEP, deadline: 1 }, token)).code).toBe(
      'expired',
    );
  });

  test('do not store the puzzle again when they open, reset or undo', async () => {
    const { own, ownEntries } = await inRescue(2000);
    const puzzle = own.state;
    const [spot] = freeCells(puzzle);
    for (const command of [place(spot), STEP, { type: 'reset' }]) await own.send(command);
    expect(own.state).toEqual(puzzle);
    for (const command of [place(spot), STEP, { type: 'undo' }]) await own.send(command);
    expect(own.state).toMatchObject({ animals: puzzle.animals, obstacles: [spot] });
    expect(JSON.stringify(await ownEntries()).length).toBeLessThan(10_000);
  });

  test('count the large boards that a player does store, as the shared board does', async () => {
    const limits = { playerBytesPerHour: 100_000 };
    const { own } = await inRescue(2000, limits);
    await own.send(STEP);
    await own.send({ type: 'rewind', to: 1 });
    expect(await outcome(own.send({ type: 'rewind', to: 1 }))).toBe('rate-limited');

    const shared = await testRoom({ game: 'ocean', scenario: largeOcean(2000), mode: 'friends' }, { limits });
    for (const command of [STEP, { type: 'reset' }]) await shared.send(command, shared.keys.play);
    expect(await outcome(shared.send(STEP, shared.keys.play))).toBe('rate-limited');
    expect(await outcome(shared.send(STEP))).toBe('accepted');
  });
});
