// The server's part in Python. It runs none, so routes stand for what a page has run.
import { expect, test } from 'vitest';
import { roundMaps } from '../../shared/activities/code/maps.ts';
import { PYTHON_LIMITS } from '../../shared/activities/code/python-source.ts';
import { activityOf, begin, FINISH, lessonOf } from '../support/api.ts';
import { go, SOLUTIONS, submit, USE } from '../support/code.ts';
import { BRIDGE, BRIDGE_ROUTES } from '../support/own-challenge.ts';
import { CORRIDOR, SOURCE } from '../support/python-routes.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const onBridge = (routes): any => ({ type: 'program', challenge: 'bridge', source: 'use()', routes });

async function round(settings) {
  const room = await testRoom({ game: 'jewels' });
  const [ana, bob] = [await room.join('play'), await room.join('play')];
  const start = (more) => room.send(begin('code', { seed: 1, challenges: ['corridor'], ...more }));
  await start(settings);
  const rowOf = async ({ seat }) => (await room.get('results')).body.results.find((row) => row.seat === seat);
  return { room, ana, bob, start, rowOf };
}

test('routes are played through the rules, and lines count as blocks do', async () => {
  const { room, ana, bob, rowOf } = await round({ language: 'any', challenges: ['corridor', 'corner'] });
  await ana.send(CORRIDOR);
  await bob.send({ ...CORRIDOR, routes: CORRIDOR.routes.with(4, 'dddddddddddddddd') });
  expect(await rowOf(ana)).toMatchObject({ score: 1, blocks: 3, mark: 50 });
  expect(await rowOf(bob)).toMatchObject({ score: 0, mark: 0, attempts: 1 });
  expect((await until(() => bob.access.work.corridor?.failure)).seed).toBe(roundMaps('corridor', 1)[4].seed);

  await bob.send(submit('corridor', SOLUTIONS.corridor));
  expect((await rowOf(bob)).rank).toBe(1);
  const { corridor } = (await room.get(`work/${bob.seat}`)).body.work;
  expect(corridor).toMatchObject({ source: SOURCE, program: SOLUTIONS.corridor, failure: null });

  const screen = await room.join('screen');
  await room.send({ type: 'show-program', seat: ana.seat, challenge: 'corridor' });
  expect((await until(() => screen.access.shownWork)).source).toBe(SOURCE);
  await room.send({ type: 'finale', challenge: 'corridor' });
  const runs = await until(() => activityOf(screen).showing?.runs);
  expect(runs).toEqual(
    [ana, bob].toReversed().map(({ seat }) => ({ seat, route: CORRIDOR.finaleRoutes[0], wins: true })),
  );
});

test.for([
  [{ routes: undefined }, /judged by the routes/],
  [{ routes: CORRIDOR.routes.slice(0, 3) }, /the round has 10 maps, and these clear the first 3/],
  [{ routes: ['east'] }, /routes/],
  [{ routes: ['d'.repeat(PYTHON_LIMITS.actions + 1)] }, /routes/],
  [{ routes: times(200, () => 'd') }, /routes/],
  [{ source: 'x'.repeat(PYTHON_LIMITS.source + 1) }, /source/],
  [{ source: '# Nothing.' }, /source/],
  [{ source: undefined, program: SOLUTIONS.corridor }, /"corridor" takes python/],
] as const)('Python that cannot be judged is refused, and costs no attempt: %#', async ([changes, cause]) => {
  const { ana, rowOf } = await round({ language: 'python' });
  await expect(ana.send({ ...CORRIDOR, ...changes } as any)).rejects.toThrow(cause);
  expect(await rowOf(ana)).toMatchObject({ attempts: 0, tookPart: false });
});

test('blocks do not count in a later round of Python, and Python counts in any', async () => {
  const { room, ana, bob, start, rowOf } = await round({ language: 'any' });
  await ana.send(CORRIDOR);
  await bob.send(submit('corridor', SOLUTIONS.corridor));
  for (const [language, marks] of [
    ['python', [100, null]],
    ['blocks', [100, 100]],
  ]) {
    await room.send(FINISH);
    await start({ language, seed: 2 });
    if (language === 'python') {
      await room.send({ type: 'finale', challenge: 'corridor' });
      const { runs } = await until(() => activityOf(ana).showing);
      expect(runs).toMatchObject([{ seat: ana.seat, wins: true }]);
    }
    expect([(await rowOf(ana)).mark, (await rowOf(bob)).mark]).toEqual(marks);
  }
  await expect(ana.send(CORRIDOR)).rejects.toThrow(/takes blocks/);
});

test('open work in Python keeps a draft and a mark through a restart', async () => {
  const { room, ana, bob } = await round({ language: 'python', open: true });
  const [activityId] = Object.keys(
    (await until(() => Object.keys(ana.room.activities)[0] && ana.room)).activities,
  );
  await ana.send({ ...CORRIDOR, activityId });
  await bob.send({ type: 'program', challenge: 'corridor', source: 'whi', draft: true, activityId });
  for (const each of [ana, bob, room.server]) await each.close();
  const again = room.via((await testServer({ data: room.server.data })).url);
  expect((await again.get(`work/${bob.seat}?activity=${activityId}`)).body.work.corridor.source).toBe('whi');
  const { results } = (await again.get(`results?activity=${activityId}`)).body;
  expect(results.map(({ mark }) => mark)).toEqual([100, null]);
});

test('a hidden map reaches only who has failed on it, or has cleared the shown ones in Python', async () => {
  const room = await testRoom({ game: 'jewels' });
  const [ana, bob, idle] = [await room.join('play'), await room.join('play'), await room.join('play')];
  const others = [room.keys.watch, room.keys.screen, idle.link.key];
  const sockets = others.map((key) => room.socket(key, { seq: 0 }));
  await room.put(
    'lesson',
    lessonOf({ activity: { activity: 'code', language: 'any', challenges: [BRIDGE] } }),
  );
  await room.send({ type: 'go-to-step', step: 0 });
  const knows = (what) => /JG|\$\$|green/.test(JSON.stringify(what));

  await ana.send(submit('bridge', [go('south'), go('south'), go('east'), go('east'), go('north'), USE]));
  expect((await until(() => ana.access.work.bridge?.failure)).map).toMatch(/^ME -- JG\n/);
  await bob.send(onBridge(['d']));
  await until(() => bob.access.work.bridge?.failure);
  expect(knows(bob.access)).toBe(false);
  await bob.send(onBridge(BRIDGE_ROUTES.slice(0, 1)));
  expect(await until(() => bob.access.hiddenMaps?.bridge)).toHaveLength(1);
  await bob.send(onBridge(BRIDGE_ROUTES));
  await room.send({ type: 'finale', challenge: 'bridge' });
  const last = await room.send(FINISH);
  expect((await room.get('results')).body.results.map(({ mark, attempts }) => [mark, attempts])).toEqual([
    [100, 2],
    [0, 1],
    [null, 0],
  ]);

  await until(() => idle.seq >= last);
  const id = idle.room.onScreen;
  const paths = [
    'state',
    'log',
    'lesson',
    'activities',
    'results',
    `finale?activity=${id}`,
    `work/${ana.seat}`,
  ];
  const answers = await Promise.all(others.flatMap((key) => paths.map((path) => room.get(path, key))));
  const told = JSON.stringify([answers.map(({ text }) => text), sockets.map(({ events }) => events)]);
  expect(told).toContain('The bridge');
  expect(told).not.toMatch(/ME -- JG/);
});

test('a challenge whose maps have changed has to be solved again', async () => {
  const { room, ana, start, rowOf } = await round({ language: 'python', challenges: [BRIDGE] });
  await ana.send(onBridge(BRIDGE_ROUTES));
  for (const [changes, mark] of [
    [{ title: 'Renamed' }, 100],
    [{ hidden: [] }, null],
  ] as const) {
    await room.send(FINISH);
    await start({ language: 'python', challenges: [{ ...BRIDGE, ...changes }] });
    expect((await rowOf(ana)).mark).toBe(mark);
    expect((await room.get(`work/${ana.seat}`)).body.work.bridge.failure).toBe(mark ? null : undefined);
  }
});

test.for([
  [{ hidden: [BRIDGE.maps[0], 'ME --\n-- --'] }, /"The bridge", hidden map 2: .*jewel/],
  [{ maps: ['ME ?? JR\n-- -- --\n-- -- --'] }, /"The bridge", map 1: .*\?\?/],
  [{ maps: [] }, /maps: give at least one/],
  [{ maps: times(11, () => BRIDGE.maps[0]) }, /maps: .*10/],
  [{ id: 'maze' }, /id: this one is taken/],
  [{ id: 'constructor' }, /id: this one is taken/],
  [{ title: undefined }, /title/],
  [{ starter: 'use()\0' }, /starter/],
  [{ blocks: [] }, /"The bridge" has no blocks/],
  [{ hiden: [] }, /hiden/],
] as const)(
  'a wrong challenge is refused with its cause, in a command and in a file: %#',
  async ([changes, cause]) => {
    const room = await testRoom({ game: 'jewels' });
    const challenges = [{ ...BRIDGE, ...changes }];
    await expect(
      room
        .send(begin('code', { challenges }))
        .catch(({ message }) => Promise.reject(JSON.parse(message).error)),
    ).rejects.toMatchObject({ message: expect.stringMatching(cause) });
    expect(
      (await room.put('lesson', lessonOf({ activity: { activity: 'code', challenges } }))).body.error.message,
    ).toMatch(cause);
  },
);

test('one that the solver cannot win gets a warning, and runs', async () => {
  const room = await testRoom({ game: 'jewels' });
  const walledIn = { ...BRIDGE, hidden: ['ME ## JR\n## ## --\n-- -- --'] };
  const lesson = lessonOf({}, { activity: { activity: 'code', challenges: [walledIn] }, after: 5 });
  expect((await room.put('lesson', lesson)).body.warnings).toEqual([
    { step: 1, message: '"The bridge", hidden map 1: no way to collect every jewel was found.' },
    { step: 1, message: expect.stringContaining('has no timer') },
  ]);
  expect(await outcome(room.send({ type: 'go-to-step', step: 1 }))).toBe('accepted');
});

test('a player who may start no round is refused before a map is read', async () => {
  const room = await testRoom({ game: 'jewels' });
  const start: any = begin('code', { challenges: [{ ...BRIDGE, maps: ['??'] }] });
  const player = await room.join('play');
  expect(await outcome(player.send(start))).toBe('forbidden');
  expect(await outcome(player.send({ ...start, source: ' '.repeat(20_000) }))).toBe('too-large');
});
