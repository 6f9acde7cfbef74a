import { expect, test } from 'vitest';
import { activityOf, begin, FINISH, lessonOf } from '../support/api.ts';
import { TWO_HUNTS } from '../support/class.ts';
import { HOUR_MS, ownClock, skip, skipWait } from '../support/clock.ts';
import { outcome, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

/** A room at the first step of a lesson, with only a projector in it. */
async function running(lesson, options?) {
  const clock = ownClock();
  const room = await testRoom(undefined, options);
  expect((await room.put('lesson', lesson)).status).toBe(200);
  const screen = await room.join('screen');
  await room.send({ type: 'go-to-step', step: 0 });
  await until(() => screen.room.lesson?.step === 0);
  const secondsLeft = async () => ((await until(() => screen.room.nextAt)) - screen.serverTime) / 1000;
  return { clock, room, screen, secondsLeft };
}

test('a step goes on after its seconds, which count from the end of its activity, and the last one stays', async () => {
  const { clock, room, screen, secondsLeft } = await running(
    lessonOf(
      { prompt: 'Look', after: 100 },
      { board: TWO_HUNTS, activity: { activity: 'predict', seconds: null }, after: 200 },
      { prompt: 'The end', after: 300 },
    ),
  );
  expect(await secondsLeft()).toBeCloseTo(100, -1);
  await skip(clock, screen, 80_000);
  expect(screen.room.lesson.step).toBe(0);
  await skipWait(clock, screen);
  expect(activityOf(screen).kind).toBe('predict');

  await skip(clock, screen, HOUR_MS);
  expect([screen.room.lesson.step, screen.room.nextAt]).toEqual([1, undefined]);
  await room.send(FINISH);
  expect(await secondsLeft()).toBeCloseTo(200, -1);
  await skipWait(clock, screen);
  await skip(clock, screen, HOUR_MS);
  expect([screen.room.lesson.prompt, screen.room.nextAt]).toEqual(['The end', undefined]);
});

test('an activity with own boards runs out, is shown, and gives way to the next step, with no host', async () => {
  const { screen } = await running(
    lessonOf(
      {
        board: TWO_HUNTS,
        activity: { activity: 'rescue', from: 'present', epochs: 2, seconds: 1 },
        after: 1,
      },
      { prompt: 'Next' },
    ),
  );
  await until(() => activityOf(screen)?.results);
  await until(() => screen.room.lesson.prompt === 'Next');
  expect(screen.room.onScreen).toBe(null);
});

test('a loop begins again, with a new seed wherever a step names none, and never comes to rest', async () => {
  const living = { game: 'ocean', preset: 'living' };
  const { clock, screen } = await running({
    ...lessonOf(
      { board: living, settings: { playing: true }, after: 3 * 3600 },
      { board: { ...living, seed: 5 }, after: 60 },
    ),
    loop: true,
  });
  await skip(clock, screen, 2.5 * HOUR_MS);
  const { epoch } = screen.state;
  await until(() => screen.state.epoch > epoch + 1);
  const seeds = [screen.room.seed];
  while (seeds.length < 6) {
    await skipWait(clock, screen);
    seeds.push(screen.room.seed);
  }
  expect([seeds[1], seeds[3], seeds[5]]).toEqual([5, 5, 5]);
  expect(new Set(seeds).size).toBe(4);
});

test('the host’s freeze holds a lesson, which then has the time that it had left', async () => {
  const { clock, room, screen, secondsLeft } = await running(lessonOf({ after: 100 }, { after: 100 }, {}));
  await secondsLeft();
  await skip(clock, screen, 40_000);
  await room.send({ type: 'freeze', frozen: true });
  await skip(clock, screen, HOUR_MS);
  await room.send({ type: 'freeze', frozen: false });
  await until(() => !screen.room.settings.frozen);
  expect(screen.room.lesson.step).toBe(0);
  expect(await secondsLeft()).toBeCloseTo(60, -1);

  await room.send({ type: 'freeze', frozen: true });
  await room.send({ type: 'go-to-step', step: 1 });
  await skip(clock, screen, HOUR_MS);
  expect([screen.room.lesson.step, screen.room.nextAt]).toEqual([1, undefined]);
});

test('a step that freezes the players does not hold its own lesson', async () => {
  const { clock, screen } = await running(
    lessonOf({ settings: { frozen: true }, after: 60 }, { after: 60 }, { settings: { frozen: false } }),
  );
  await skipWait(clock, screen);
  await skipWait(clock, screen);
  expect(screen.room).toMatchObject({ lesson: { step: 2 }, settings: { frozen: false } });
  expect(screen.room.lesson).not.toHaveProperty('hasFrozen');
});

test('the host’s freeze holds it even then', async () => {
  const { clock, room, screen, secondsLeft } = await running(
    lessonOf({ settings: { frozen: true }, after: 60 }, {}),
  );
  await secondsLeft();
  await room.send({ type: 'freeze', frozen: true });
  await skip(clock, screen, HOUR_MS);
  await room.send({ type: 'freeze', frozen: false });
  await until(() => !screen.room.settings.frozen);
  expect(await secondsLeft()).toBeCloseTo(60, -1);
  expect(screen.room.lesson.step).toBe(0);
});

test('a lesson goes on after a restart, by one step however long the server was away', async () => {
  const { clock, room, screen, secondsLeft } = await running(lessonOf({ after: 60 }, { after: 60 }, {}));
  await secondsLeft();
  screen.close();
  await room.server.close();
  clock.shift(HOUR_MS);
  const again = await room.via((await testServer({ data: room.server.data })).url).join('screen');
  await until(() => again.room.lesson.step === 1 && again.room.nextAt);
  expect((again.room.nextAt - again.serverTime) / 1000).toBeCloseTo(60, -1);
});

test('a step that cannot run stops the lesson before it', async () => {
  const broken = await running(lessonOf({ after: 60 }, {}));
  const [{ id }] = (await broken.room.get('lessons')).body.lessons;
  await broken.room.put(
    `lessons/${id}?step=0`,
    lessonOf({ after: 60 }, { board: { game: 'ocean', preset: 'none' } }),
  );
  await skipWait(broken.clock, broken.screen);
  await until(() => broken.screen.room.lesson.after === undefined);
  expect(broken.screen.room.lesson.step).toBe(0);
});

test('a full room only holds its lesson up', async () => {
  const { clock, room, screen, secondsLeft } = await running(lessonOf({ after: 60 }, {}), {
    limits: { entries: 3 },
  });
  await secondsLeft();
  await skip(clock, screen, HOUR_MS);
  expect(screen.room.lesson.step).toBe(0);
  await room.send({ type: 'extend' });
  await until(() => screen.room.lesson.step === 1);
});

test.each([
  [lessonOf({ after: 0 }), /Step 1.*after/],
  [lessonOf({}, { after: '30' }), /Step 2.*after: must be a number of seconds/],
  [lessonOf({ after: 1e9 }), /Step 1.*after/],
  [
    lessonOf({ settings: { frozen: true }, activity: { activity: 'race' }, after: 5 }),
    /never end while the players are frozen/,
  ],
  [{ ...lessonOf({ activity: { activity: 'race', open: true } }), loop: true }, /loops cannot set open work/],
  [{ ...lessonOf({}), loop: 'yes' }, /loop: must be true or false/],
])('a wrong time or loop is refused by name (%#)', async (lesson, cause) => {
  const { code, body } = await (await testRoom()).put('lesson', lesson);
  expect([code, body.error.message]).toEqual(['bad-lesson', expect.stringMatching(cause)]);
});

test('among friends any seat starts the next round, and ends it, but sets and ends no homework', async () => {
  const room = await testRoom({ game: 'jewels', mode: 'friends' });
  const friend = await room.join('play');
  expect(await outcome(room.send(begin('race'), room.keys.play))).toBe('forbidden');
  expect(await outcome(friend.send(begin('code', { open: true })))).toBe('forbidden');
  await friend.send(begin('race'));
  expect(await outcome(friend.send(begin('race')))).toBe('activity-running');
  await friend.send(FINISH);

  await friend.send(begin('code'));
  await room.send(begin('code', { open: true }));
  const homework = (await room.get('activities')).body.activities.at(-1).activityId;
  expect(await outcome(friend.send({ ...FINISH, activityId: homework }))).toBe('forbidden');
  await friend.send(FINISH);

  await room.put('lesson', lessonOf({}));
  await room.send({ type: 'go-to-step', step: 0 });
  expect(await outcome(friend.send(begin('race')))).toBe('forbidden');

  const lesson = await room.server.room({ game: 'jewels', mode: 'class' });
  await lesson.send({ type: 'configure', playersRun: true });
  expect(await outcome((await lesson.join('play')).send(begin('race')))).toBe('forbidden');
});
