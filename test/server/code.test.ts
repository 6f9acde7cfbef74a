import { expect, test } from 'vitest';
import { runProgram } from '../../shared/activities/code/interpreter.ts';
import { drawMap, shownMaps } from '../../shared/activities/code/maps.ts';
import { activityOf, begin, call, FINISH } from '../support/api.ts';
import {
  go,
  JEWELS_LEFT,
  loop,
  NEARLY_RIGHT,
  repeat,
  SHORT_SIGHTED,
  SOLUTIONS,
  submit,
  USE,
} from '../support/code.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

async function round(settings = {}) {
  const room = await testRoom({ game: 'jewels' });
  const [ana, bob] = [await room.join('play'), await room.join('play')];
  await room.send(begin('code', { seed: 1, ...settings }));
  const rows = async () => (await room.get('results')).body.results;
  return { room, ana, bob, rows };
}

/** Sends a program, and gives what the server has made of it. */
async function judged(player, challenge, program) {
  await player.send(submit(challenge, program));
  // An answer is not overtaken by the one to a later command.
  await player.send({ type: 'open-challenge', challenge });
  return player.access.work[challenge].failure;
}

test('the score is the challenges solved, the fewest blocks break ties, and both reach the grade book', async () => {
  const { room, ana, bob, rows } = await round();
  const idle = await room.join('play');
  await ana.send(submit('corridor', [USE, ...SOLUTIONS.corridor]));
  await bob.send(submit('corridor', SOLUTIONS.corridor));
  await bob.send(submit('corridor', [go('west')]));
  await room.send(FINISH);
  expect(await rows()).toMatchObject([
    { seat: bob.seat, rank: 1, score: 1, blocks: 3, attempts: 2 },
    { seat: ana.seat, rank: 2, score: 1, blocks: 4 },
    { seat: idle.seat, score: null, tookPart: false },
  ]);
  expect((await room.get('gradebook.csv')).text).toMatch(/,8,8,\n.*,8,8,\n.*,,,\n$/);
  expect(await outcome(ana.send(submit('corridor', [])))).toBe('no-activity');
});

test('a program that clears only the shown maps is given one on which it fails', async () => {
  const { seed, program } = SHORT_SIGHTED;
  const { ana, rows } = await round({ seed });
  for (const { map } of shownMaps('corridor', seed)) expect(runProgram(program, map)).toBe('won');
  const failure = await judged(ana, 'corridor', program);
  expect(runProgram(program, drawMap('corridor', failure.seed).map)).toBe(failure.ending);
  expect(failure.ending).toBe('unfinished');
  expect(await judged(ana, 'corridor', program)).toEqual(failure);
  expect((await rows())[0].score).toBe(0);
  expect(await judged(ana, 'corridor', SOLUTIONS.corridor)).toBeNull();
});

test('a nearly right program gets one verdict, whoever sends it and whatever they have sent before', async () => {
  const { room, ana } = await round({ seed: 2 });
  const program = NEARLY_RIGHT.recharge['uses each tree three times'];
  const verdict = await judged(ana, 'recharge', program);
  expect(verdict).toMatchObject({ ending: 'out-of-energy' });
  for (const earlier of [[], SOLUTIONS.recharge, ...Object.values(NEARLY_RIGHT.recharge)]) {
    const student = await room.join('play');
    await judged(student, 'recharge', earlier);
    expect(await judged(student, 'recharge', program)).toEqual(verdict);
  }
});

test('an endless loop is accepted and solves nothing, and a malformed or oversized program is refused by name', async () => {
  const { ana } = await round({ challenges: ['corridor'] });
  expect((await judged(ana, 'corridor', [loop(JEWELS_LEFT)])).ending).toBe('too-long');
  const deep = times(11, Number).reduce((inner) => [repeat(1, ...inner)], []);
  for (const [command, cause] of [
    [submit('corridor', [{ do: 'fly' }]), /program/],
    [
      submit(
        'corridor',
        times(151, () => USE),
      ),
      /150 blocks/,
    ],
    [submit('corridor', deep), /10 deep/],
    [submit('maze', []), /only corridor/],
  ])
    await expect(ana.send(command)).rejects.toMatchObject({
      code: 'bad-command',
      message: expect.stringMatching(cause),
    });
});

test('a program is read only by its author, and by the host and the projector once it is put there', async () => {
  const { room, ana, bob } = await round();
  const others = [room.socket('watch'), room.socket(bob.token)];
  const screen = await room.join('screen');
  const program = [repeat(987654, USE)];
  await ana.send(submit('corridor', program));
  expect(screen.access.shownWork).toBeUndefined();
  expect(await outcome(bob.send({ type: 'show-program', seat: ana.seat }))).toBe('forbidden');
  await room.send({ type: 'show-program', seat: ana.seat });
  expect((await until(() => screen.access.shownWork)).program).toEqual(program);
  await room.send({ type: 'finale', challenge: 'corridor' });
  await until(
    () => !screen.access.shownWork && others.every(({ events }) => JSON.stringify(events).includes('"runs"')),
  );
  const fetched = await Promise.all(
    ['state', 'results', 'log', 'activities'].map((path) => room.get(path, bob.token)),
  );
  expect(JSON.stringify([others.map(({ events }) => events), fetched.map(({ text }) => text)])).not.toContain(
    '987654',
  );
});

test("the finale runs everyone's latest program on one new map, also after the end", async () => {
  const { room, ana, bob } = await round();
  await ana.send(submit('maze', SOLUTIONS.maze));
  await ana.send(submit('maze', [USE], { draft: true }));
  await bob.send(submit('maze', SOLUTIONS.maze));
  await room.send(FINISH);
  await room.send({ type: 'finale', challenge: 'maze' });
  const { seed, runs } = await until(() => activityOf(ana).showing);
  expect(runs).toMatchObject([
    { seat: bob.seat, wins: true },
    { seat: ana.seat, wins: false },
  ]);
  expect(shownMaps('maze', 1).map(({ map }) => map.items)).not.toContainEqual(
    drawMap('maze', seed).map.items,
  );
});

test('work is there after a restart, on another device and in a later round', async () => {
  const { room, ana, rows } = await round();
  const work = { program: SOLUTIONS.corridor, loose: [[USE]] };
  await ana.send({ type: 'program', challenge: 'corridor', ...work, draft: true });
  expect(await rows()).toMatchObject([{ tookPart: false }, { tookPart: false }]);
  const { code } = (await room.post(`seats/${ana.seat}/code`)).body;
  await room.send(FINISH);
  await room.server.close();
  await testServer({ data: room.server.data, port: room.server.port });
  await room.send(begin('code'));
  const { token } = (await call(room.url, 'api/join', { body: { code } })).body;
  expect((await room.join('play', { token })).access.work).toEqual({ corridor: work });
});
