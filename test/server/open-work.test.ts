import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { solve } from '../../shared/games/jewels/solver.ts';
import { activityOf, begin, FINISH, freeCells, move, place, roomAt, STEP } from '../support/api.ts';
import { SOLUTIONS, submit, USE } from '../support/code.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const CHALLENGE = 'staircase';

/** Starts an activity, and gives its id once these players know of it. */
async function started(room, command, ...players) {
  const seq = await room.send(command);
  await until(() => players.every((player) => player.seq >= seq));
  return (await room.get('activities')).body.activities.at(-1).activityId;
}

const scoresIn = async (room, id) =>
  (await room.get(`results?activity=${id}`)).body.results.map(({ seat, score }) => [seat, score]);

describe('open work', () => {
  test('a student solves an open Code challenge while the class plays a Race', async () => {
    const room = await testRoom({ game: 'jewels' });
    const [ana, bob] = [await room.join('play'), await room.join('play')];
    const code = await started(room, begin('code', { open: true, title: 'Stairs', due: 5 }), ana);
    const race = await started(room, begin('race', { seed: 1 }), ana, bob);
    expect([ana.room.onScreen, Object.keys(ana.room.activities)]).toEqual([race, [code, race]]);

    const route = solve(bob.ownBoard.state);
    const before = ana.seq;
    await Promise.all([
      ana.send({ ...submit(CHALLENGE, SOLUTIONS[CHALLENGE]), activityId: code }),
      ...route.map((command) => bob.ownBoard.send(command)),
    ]);
    expect(ana.openWork.get(code).work[CHALLENGE]).toEqual({ program: SOLUTIONS[CHALLENGE], failure: null });
    expect(bob.openWork.get(code).work).toEqual({});
    expect((await room.state()).seq).toBe(before);

    await room.send(FINISH);
    expect(await scoresIn(room, race)).toEqual([
      [bob.seat, route.length],
      [ana.seat, null],
    ]);
    expect((await room.get('activities')).body.activities).toMatchObject([
      { activity: 'code', open: true, title: 'Stairs', due: 5, finished: false },
      { activity: 'race', open: false, finished: true },
    ]);
    await room.post('commands', { board: code, command: FINISH });
    expect(await scoresIn(room, code)).toEqual([
      [ana.seat, 1],
      [bob.seat, null],
    ]);
    await until(() => ana.openWork.size === 0);
    expect(ana.room.onScreen).toBe(race);
  });

  test('it goes on in a freeze and after a restart, and leaves the shared board alone', async () => {
    const { server, ...made } = await testRoom();
    const ana = await made.join('play');
    const id = await started(made, begin('race', { open: true, seed: 1 }), ana);
    const [first, second] = solve(ana.ownBoards.get(id).state);
    expect(
      (await made.post('commands', { board: id, command: { type: 'freeze', frozen: true } })).status,
    ).toBe(200);
    await ana.ownBoards.get(id).send(first);
    await made.send(STEP);
    expect(ana.ownBoard).toBeUndefined();
    await server.close();

    const room = roomAt((await testServer({ data: server.data })).url, made);
    const board = (await room.join('play', { token: ana.token })).ownBoards.get(id);
    expect(await board.send(second)).toEqual({ seq: 2 });
    expect(board.own.commands).toBe(2);
  });

  test('a room may have 20, of the kinds that need no class', async () => {
    const room = await testRoom();
    for (const kind of ['predict', 'guard'])
      expect(await outcome(room.send(begin(kind, { open: true })))).toBe('bad-command');
    for (const _ of times(20, Number)) await room.send(begin('code', { open: true }));
    expect(await outcome(room.send(begin('code', { open: true })))).toBe('room-full');
    expect(await outcome(room.send(begin('code')))).toBe('accepted');
  });

  test('a new round of Code begins with the latest program from any other', async () => {
    const room = await testRoom();
    const ana = await room.join('play');
    const homework = await started(room, begin('code', { open: true }), ana);
    await started(room, begin('code'), ana);
    await ana.send(submit(CHALLENGE, [USE]));
    await room.send({ type: 'cancel-activity' });
    await ana.send({ ...submit(CHALLENGE, [USE, USE]), activityId: homework });
    await started(room, begin('code'), ana);
    expect((await until(() => ana.access.work))[CHALLENGE].program).toEqual([USE, USE]);
    expect(ana.access.progress).toBeUndefined();
  });

  test('also when many pieces of open work have been finished since, or were begun before', async () => {
    const room = await testRoom();
    const ana = await room.join('play');
    const pieces = [];
    for (const _ of times(5, Number)) pieces.push(await started(room, begin('code', { open: true }), ana));
    const untouched = pieces.pop();
    for (const activityId of pieces) await ana.send({ ...submit(CHALLENGE, [USE]), activityId });
    await started(room, begin('code'), ana);
    for (const challenge of [CHALLENGE, 'maze']) await ana.send(submit(challenge, SOLUTIONS[challenge]));
    for (const activityId of [undefined, ...pieces]) await room.send({ ...FINISH, activityId });
    expect(ana.openWork.get(untouched).work.maze.program).toEqual(SOLUTIONS.maze);
    await ana.send({ type: 'open-challenge', challenge: 'maze', activityId: untouched });
    await started(room, begin('code'), ana);
    const latest = { [CHALLENGE]: { program: SOLUTIONS[CHALLENGE] }, maze: { program: SOLUTIONS.maze } };
    expect([await until(() => ana.access.work), ana.openWork.get(untouched).work]).toMatchObject([
      latest,
      latest,
    ]);
  });

  test('only its owner and the host can read a board before it is finished', async () => {
    const room = await testRoom();
    const [ana, bob] = [await room.join('play'), await room.join('play')];
    const id = await started(room, begin('race', { open: true }));
    const keys = [ana.token, room.keys.host, bob.token, room.keys.watch, room.keys.screen];
    const answers = await Promise.all(keys.map((key) => room.get(`boards/${ana.seat}?activity=${id}`, key)));
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 403, 403, 403]);
  });
});

test("a class's first moves keep their order while their logs are made", async () => {
  const room = await testRoom({ game: 'jewels' });
  const players = await Promise.all(times(30, () => room.join('play')));
  await started(room, begin('race', { seed: 1 }), ...players);
  const route = solve(players[0].ownBoard.state).slice(0, 10);
  async function play({ ownBoard }) {
    const answers = [];
    for (const command of route) {
      answers.push(ownBoard.send(command));
      await sleep(5);
    }
    return (await Promise.all(answers)).map(({ seq }) => seq);
  }
  expect(await Promise.all(players.map(play))).toEqual(times(30, () => times(10, (index) => index + 1)));
});

test('20 Races with 200 absent seats take under three times the disk of 20 with two', async () => {
  async function bytesWith(absent: number) {
    const room = await testRoom({ game: 'jewels' });
    const { token } = (await room.post('seats')).body;
    await room.post('roster', { names: times(absent, (index) => `Student ${index}`) });
    await room.join('screen');
    for (const seed of times(20, Number)) {
      await room.send(begin('race', { seed }));
      await room.post('commands', { board: 'own', command: move('east') }, token);
      await room.send(FINISH);
    }
    expect(await room.server.store.db.selectFrom('logs').select('id').execute()).toHaveLength(21);
    expect((await room.get('results')).body.results).toHaveLength(absent + 1);
    await room.server.close();
    return statSync(join(room.server.data, 'gridroom.db')).size;
  }
  const [few, many] = [await bytesWith(2), await bytesWith(200)];
  expect(many / few).toBeLessThan(3);
});

describe('an activity that brings its own board', () => {
  test.each([
    ['ocean', begin('race', { seed: 1 }), (ana) => ana.ownBoard.send(solve(ana.ownBoard.state)[0])],
    ['ocean', begin('code'), (ana) => ana.send(submit(CHALLENGE, SOLUTIONS[CHALLENGE]))],
    ['jewels', begin('rescue', { seed: 1 }), (ana) => ana.ownBoard.send(STEP)],
    [
      'jewels',
      begin('guard', { seed: 1, epochsPerSecond: 2 }),
      async (ana) => {
        await ana.send(place(freeCells(ana.state)[0]));
        await until(() => ana.state.epoch > 0);
      },
    ],
  ])(
    'starts in a room of the %s, and leaves its board and its runs as they were: %j',
    async (game, start, play) => {
      const room = await testRoom({ game });
      const ana = await room.join('play');
      const { state } = ana;
      await started(room, start, ana);
      await play(ana);
      await room.send(FINISH);
      expect((await room.get('results')).body.results).toMatchObject([{ seat: ana.seat, tookPart: true }]);
      expect((await room.state()).state).toEqual(state);
      expect((await room.get('runs')).body.runs).toEqual([]);
    },
  );

  test('but not on a present board of another game', async () => {
    const room = await testRoom({ game: 'jewels' });
    for (const start of [begin('predict'), begin('rescue', { from: 'present' })])
      expect(await outcome(room.send(start))).toBe('wrong-game');
  });
});

test('a command that is pinned to an activity is refused in the next one, and a resend of it is answered', async () => {
  const room = await testRoom();
  const ana = await room.join('play');
  const first = await started(room, begin('predict'), ana);
  const guess = { type: 'guess', guess: 'eaten' };
  const inTime = { id: 'in-time', board: first, command: guess };
  const { body: answer } = await room.post('commands', inTime, ana.token);
  await room.send(FINISH);
  await started(room, begin('predict'), ana);

  for (const late of [{ board: first, command: guess }, { command: { ...guess, activityId: first } }])
    expect((await room.post('commands', late, ana.token)).code).toBe('no-activity');
  for (const late of [
    { board: first, command: FINISH },
    { command: { type: 'cancel-activity', activityId: first } },
  ])
    expect((await room.post('commands', late)).code).toBe('no-activity');
  expect((await room.post('commands', inTime, ana.token)).body).toEqual(answer);
  expect([activityOf(ana).results, ana.access.guess]).toEqual([null, undefined]);
});

test.each(['constructor', '__proto__', 'toString'])('"%s" is the id of no activity', async (activityId) => {
  const room = await testRoom();
  const { token } = (await room.post('seats')).body;
  await room.send(begin('predict'));
  for (const type of ['finish-activity', 'cancel-activity', 'show-activity'])
    expect(await outcome(room.send({ type, activityId }))).toMatch(/no-activity|activity-running/);
  expect(await outcome(room.send({ type: 'guess', guess: 'eaten', activityId }, token))).toBe('no-activity');
  expect((await room.get(`results?activity=${activityId}`)).code).toBe('no-activity');
});
