import { expect, test } from 'vitest';
import { BUILT_IN_LESSONS } from '../../client/lessons/built-in.ts';
import { lessonOf } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const LESSON = lessonOf(
  { prompt: 'Who is eaten first?', board: { game: 'ocean', preset: 'tiny' } },
  { prompt: 'A coming secret', board: { game: 'ocean', preset: 'random' }, settings: { melt: 10 } },
  { activity: { activity: 'race', seconds: 300 } },
  { activity: { activity: 'predict' } },
);
const goTo = (step) => ({ type: 'go-to-step', step });

test('a step loads its prompt, board and settings, ends what runs, and starts its activity', async () => {
  const room = await testRoom();
  const host = await room.join('host');
  await room.put('lesson', LESSON);
  await host.send(goTo(0));
  expect(host.room).toMatchObject({
    lesson: { step: 0, steps: 4, prompt: 'Who is eaten first?' },
    board: { rows: 6 },
  });
  await host.send(goTo(1));
  expect(host.room).toMatchObject({ settings: { melt: 10 }, board: { rows: 20 } });
  await host.send(goTo(2));
  expect(host.room).toMatchObject({ lesson: { prompt: '' }, activity: { kind: 'race', results: null } });
  await host.send(goTo(3));
  expect((await room.get('activities')).body.activities).toMatchObject([
    { finished: true },
    { activity: 'predict', finished: false },
  ]);
  expect(await outcome(host.send(goTo(4)))).toBe('bad-command');
});

test('its file gives the same puzzles in another room, even where it names no seed', async () => {
  const server = await testServer();
  const rooms = [await server.room(), await server.room({ game: 'jewels' })];
  await rooms[0].put('lesson', LESSON);
  await rooms[1].put('lesson', (await rooms[0].get('lesson')).text);
  const [first, second] = await Promise.all(rooms.map((room) => room.join('host')));
  const puzzleOf = ({ room: { board, activity } }) => activity?.puzzle ?? [board, activity?.animal];
  for (const step of [1, 2, 3]) {
    for (const host of [first, second]) await host.send(goTo(step));
    expect(puzzleOf(second)).toEqual(puzzleOf(first));
  }
});

test('students can neither read coming steps nor go to them', async () => {
  const room = await testRoom();
  const viewer = room.socket('screen', { protocol: 2 });
  await viewer.first('ready');
  await room.put('lesson', LESSON);
  await room.send(goTo(0));
  await until(() => JSON.stringify(viewer.events).includes('eaten first'));
  const entries = await room.server.store.db.selectFrom('entries').selectAll().execute();
  expect(JSON.stringify([viewer.events, entries])).not.toContain('A coming secret');
  for (const role of ['play', 'screen', 'watch'])
    expect((await room.get('lesson', room.keys[role])).code).toBe('forbidden');
  expect(await outcome(room.send(goTo(1), room.keys.play))).toBe('forbidden');
});

test.each([
  [lessonOf({}, { board: { game: 'chess' } }), /Step 2.*board\.game/],
  [lessonOf({ board: { game: 'ocean', scenario: 'x' } }), /Step 1.*neither JSON/],
  [lessonOf({ promt: 'Hello' }), /Step 1.*promt/],
  [lessonOf({ prompt: 'x'.repeat(501) }), /Step 1.*500/],
  [lessonOf({ activity: { activity: 'rescue', epochs: 0 } }), /Step 1.*epochs/],
  [lessonOf({ board: { game: 'ocean' }, activity: { activity: 'race' } }), /Step 1.*no activity "race"/],
  [lessonOf(...times(101, () => ({}))), /100 at most/],
  [{ ...LESSON, version: 2 }, /later Gridroom/],
  ['{\n"format": “gridroom-lesson”}', /Line 2/],
  ['{"steps": [],\n"steps": []}', /Line 2: "steps" is given twice/],
  ['', /empty/],
  [' '.repeat(600_000), /512 KB/],
])('wrong lesson %# is refused whole, and the room keeps its own', async (lesson, cause) => {
  const room = await testRoom();
  await room.put('lesson', LESSON);
  expect((await room.put('lesson', lesson)).body.error.message).toMatch(cause);
  expect((await room.get('lesson')).body).toEqual(LESSON);
});

test('a file with a byte order mark, comments and trailing commas is the same lesson', async () => {
  const room = await testRoom();
  await room.put('lesson', `\ufeff// Monday\r\n${JSON.stringify(LESSON).replace(/]}$/, ',],}')}`);
  expect((await room.get('lesson')).body).toEqual(LESSON);
});

test.each(BUILT_IN_LESSONS.map((lesson) => [lesson.title(), lesson] as const))(
  '"%s" runs from its first step to its last',
  async (_title, { game, steps: load }) => {
    const [room, steps] = [await testRoom({ game }), await load()];
    const player = await room.join('play');
    expect((await room.put('lesson', lessonOf(...steps))).status).toBe(200);
    for (const [step, { prompt }] of steps.entries()) {
      await room.send(goTo(step));
      await until(() => player.room.lesson?.step === step);
      expect(player.room.lesson.prompt).toBe(prompt);
    }
    expect((await room.get('activities')).body.activities).toHaveLength(
      steps.filter(({ activity }) => activity).length,
    );
  },
);
