import { expect, test } from 'vitest';
import { begin, call, FINISH, lessonOf } from '../support/api.ts';
import {
  DETOUR,
  enrol,
  finish,
  gradebookRows,
  playerAt,
  RACE,
  RED_ONLY,
  start,
  STRAIGHT,
  TWO_JEWELS,
} from '../support/class.ts';
import { SOLUTIONS, submit } from '../support/code.ts';
import { hasPostgres, postgres } from '../support/postgres.ts';
import { gridroom, serverProcess } from '../support/processes.ts';
import { times, until } from '../support/scope.ts';
import { settableClock, skip } from '../support/clock.ts';
import { EXHIBIT } from '../support/exhibit.ts';

const LESSON = lessonOf(
  {
    prompt: 'Guess',
    activity: { activity: 'predict', animal: 2, epochs: 1 },
    board: { game: 'ocean', preset: 'tiny' },
  },
  { prompt: 'Drive', board: { game: 'jewels' } },
);

test.skipIf(!hasPostgres)('a term moves to PostgreSQL, and goes on there across servers', async () => {
  const [database, old] = [await postgres(), await serverProcess()];
  const made = await old.room({ game: 'ocean', title: '8A' });
  const [ana] = (await made.post('roster', { names: ['Ana'] })).body.seats;
  const enterBy = async (room, code) =>
    room.join('play', (await call(room.url, 'api/join', { body: { code } })).body);
  await made.put('lesson', LESSON);
  await made.send({ type: 'go-to-step', step: 0 });
  await (await enterBy(made, ana.code)).send({ type: 'guess', guess: 'eaten' });
  await made.send(FINISH);
  await old.kill();
  expect(
    (await gridroom(['move-to-postgres', '--data', old.data, '--database-url', database.url])).status,
  ).toBe(0);

  const nodes = await Promise.all(times(2, () => serverProcess(['--database-url', database.url])));
  const [here, there] = nodes.map(({ url }) => made.via(url));
  const screen = await there.join('screen');
  const [bruno] = (await here.post('roster', { names: ['Bruno'] })).body.seats;
  const players = [await enterBy(there, ana.code), await enterBy(there, bruno.code)];
  expect(players.map(({ seat }) => seat)).toEqual([ana.seat, bruno.seat]);

  await here.send({ type: 'go-to-step', step: 0 });
  await players[1].send({ type: 'guess', guess: 'eaten' });
  await here.put('lesson?step=0', lessonOf(LESSON.steps[0], { ...LESSON.steps[1], prompt: 'Changed' }));
  await there.send({ type: 'go-to-step', step: 1 });
  await until(() => screen.room.lesson.prompt === 'Changed' && screen.state.game === 'jewels');
  expect(screen.access.names[bruno.seat]).toBe('Bruno');
  for (const room of [here, there])
    expect((await room.get('gradebook.csv')).text.split('\n').slice(1)).toEqual([
      'Ana,100,,100,',
      'Bruno,,100,100,',
      '',
    ]);
});

test.skipIf(!hasPostgres)('homework and a make-up are done on one server and marked on another', async () => {
  const database = await postgres();
  const nodes = await Promise.all(times(2, () => serverProcess(['--database-url', database.url])));
  const here = await nodes[0].room(TWO_JEWELS);
  const there = here.via(nodes[1].url);
  const [ana, bob] = await enrol(there, ['Ana', 'Bob']);
  const race = await start(here, RACE);
  await ana.play(race, DETOUR);
  await finish(here, race);
  const homework = await start(here, begin('code', { open: true, challenges: ['maze', 'lap'], due: 1 }));
  await here.send({ type: 'reopen-activity', activityId: race });
  expect(await gradebookRows(here)).toEqual(['Ana,86,,86,', 'Bob,,,,']);

  await ana.play(homework, submit('maze', SOLUTIONS.maze));
  await bob.play(race, RED_ONLY);
  expect(await gradebookRows(here)).toEqual(['Ana,86,50,68,', 'Bob,45,,45,']);
  await nodes[1].kill();
  await playerAt(here, bob).play(race, STRAIGHT.slice(RED_ONLY.length));
  await nodes[1].start();
  expect((await bob.get('my-work')).body.activities).toMatchObject([{ mark: 100 }, { mark: null }]);
  for (const id of [race, homework]) await finish(there, id);
  for (const room of [here, there])
    expect(await gradebookRows(room)).toEqual(['Ana,86,50,68,', 'Bob,100,,100,']);
  expect((await here.get('gradebook')).body.rows[0].late).toEqual([1]);
});

test.skipIf(!hasPostgres)(
  'across servers a loop takes each step once, and an exhibit frees and forgets',
  async () => {
    const [database, clock] = [await postgres(), settableClock()];
    const flags = ['--database-url', database.url, '--limit-entries', '80'];
    const nodes = await Promise.all(times(2, () => serverProcess(flags, { nodeFlags: clock.nodeFlags })));
    const screensOf = (room) => Promise.all(nodes.map(({ url }) => room.via(url).join('screen')));

    const exhibit = await nodes[0].room(EXHIBIT);
    const [, screen] = await screensOf(exhibit);
    const { token } = (await exhibit.post('seats')).body;
    await exhibit.send({ type: 'configure', epochsPerSecond: 30 });
    while (screen.room.exhibit.keptFrom === 0) {
      const { origin } = screen.room;
      await until(() => screen.state.epoch > 20);
      await exhibit.send({ type: 'pause' });
      await skip(clock, screen, 61_000);
      await until(() => screen.room.origin !== origin);
    }
    for (const { url } of nodes) {
      await until(async () => (await exhibit.via(url).get('state?at=0')).code === 'no-such-entry');
      expect((await exhibit.via(url).get('state', token)).code).toBe('bad-key');
      expect((await exhibit.via(url).get(`state?at=${screen.room.exhibit.keptFrom}`)).status).toBe(200);
    }

    const room = await nodes[0].room();
    await room.put('lesson', { ...lessonOf({ after: 1 }, { after: 1 }), loop: true });
    const [, other] = await screensOf(room);
    const steps = [];
    other.replica.applied.listen((delta) => delta.type === 'lesson-moved' && steps.push(delta.lesson.step));
    await room.send({ type: 'go-to-step', step: 0 });
    await until(() => steps.length >= 2);
    await nodes[0].kill();
    await until(() => steps.length >= 4);
    expect(steps.slice(0, 4)).toEqual([0, 1, 0, 1]);
  },
);
