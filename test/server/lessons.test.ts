import { expect, test } from 'vitest';
import { BUILT_IN_LESSONS } from '../../client/lessons/built-in.ts';
import { activityOf, lessonOf } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const LESSON = lessonOf(
  { prompt: 'Who is eaten first?', board: { game: 'ocean', preset: 'tiny' } },
  { prompt: 'A coming secret', board: { game: 'ocean', preset: 'random' }, settings: { melt: 10 } },
  { activity: { activity: 'race', seconds: 300 } },
  { activity: { activity: 'predict' } },
);
const PLAIN = JSON.stringify(LESSON, null, 2);
const LIVING = { game: 'ocean', preset: 'living' };
const RESCUE_HERE = { activity: 'rescue', from: 'present' };
const WALLED_IN = { game: 'jewels', scenario: 'ME ## --\n## ## --\n-- -- JR' };
const goTo = (step) => ({ type: 'go-to-step', step });

function putBytes(room, body: Buffer, type = 'application/json') {
  const headers = { authorization: `Bearer ${room.keys.host}`, 'content-type': type };
  return fetch(`${room.url}api/rooms/${room.id}/lesson`, { method: 'PUT', headers, body });
}

/** A room that holds a lesson as the last release stored it, which checked less. */
async function roomThatStored(lesson: object, steps: number) {
  const first = await testServer();
  const made = await first.room();
  await made.put('lesson', lessonOf(...times(steps, () => ({}))));
  const { db } = first.store;
  await db.deleteFrom('secrets').where('name', '=', 'lessons').execute();
  await db
    .updateTable('secrets')
    .set({ value: JSON.stringify(lesson) })
    .where('name', '=', 'lesson')
    .execute();
  await first.close();
  return made.via((await testServer({ data: first.data })).url);
}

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
  expect([host.room.lesson, activityOf(host)]).toMatchObject([
    { prompt: '' },
    { kind: 'race', results: null },
  ]);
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
  const puzzleOf = (host) => activityOf(host)?.puzzle ?? [host.state, activityOf(host)?.animal];
  for (const step of [1, 2, 3]) {
    for (const host of [first, second]) await host.send(goTo(step));
    expect(puzzleOf(second)).toEqual(puzzleOf(first));
  }
});

test('students can neither read coming steps nor go to them', async () => {
  const room = await testRoom();
  const viewer = room.socket('screen');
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
  [{ ...LESSON, version: undefined }, /^version: must be 1\.$/],
  [LESSON.steps, /one JSON object/],
  ['{"format": "gridroom-lesson", "version": 1, "__proto__": {"steps": [{}]}}', /Line 1.*"__proto__"/],
  [PLAIN.replace('"board"', '"__proto__"'), /Line 8.*"__proto__"/],
  [lessonOf({ activity: { activity: 'predict', animal: 99 } }), /Step 1.*no animal 99/],
  [
    lessonOf({ board: { game: 'ocean' }, activity: { activity: 'predict', animal: 99 } }),
    /Step 1.*no animal 99/,
  ],
  [
    lessonOf({ board: { game: 'ocean' } }, { activity: { activity: 'predict', animal: 99 } }),
    /Step 2.*no animal 99/,
  ],
  [lessonOf({ board: LIVING }, {}, { activity: RESCUE_HERE }), /Step 3.*animals are born.*from step 1/],
  [
    lessonOf({ board: LIVING }, { board: { game: 'jewels' } }, { activity: RESCUE_HERE }),
    /Step 3.*from step 1/,
  ],
  [
    lessonOf({ board: WALLED_IN, activity: { activity: 'race', from: 'present' } }),
    /Step 1.*No winning route/,
  ],
  [lessonOf({ board: WALLED_IN }, { settings: { playing: true } }), /Step 2.*No winning route/],
  [`\`\`\`json\n${PLAIN.replace('1,', '1')}\n\`\`\``, /Line 5/],
  ['<!doctype html><title>Sign in</title>', /web page/],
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

test.each([
  ['a Markdown fence', `\`\`\`json\r\n${PLAIN}\r\n\`\`\`\r\n`],
  ['a fence with prose around it', `Here is your lesson:\n\n\`\`\`\n${PLAIN}\n\`\`\`\n\nEnjoy!`],
  ['only a closing fence', `${PLAIN}\n\`\`\``],
  ['its version in quotes', { ...LESSON, version: '1' }],
])('a file with %s is the same lesson', async (_form, file) => {
  const room = await testRoom();
  await room.put('lesson', file);
  expect((await room.get('lesson')).body).toEqual(LESSON);
});

test.each([
  [lessonOf({}, { prompt: 'Chi è mangiato?' }), /Step 2.*Save the file as UTF-8/],
  [{ ...LESSON, title: 'Lição' }, /title.*Save the file as UTF-8/],
])('Latin-1 lesson %# would lose a letter, and is refused', async (lesson, cause) => {
  const response = await putBytes(await testRoom(), Buffer.from(JSON.stringify(lesson), 'latin1'));
  expect((await response.json()).error.message).toMatch(cause);
});

test('a UTF-16 lesson loads by its byte-order mark', async () => {
  const [room, lesson] = [await testRoom(), lessonOf({ prompt: 'Chi è mangiato?' })];
  await putBytes(room, Buffer.from(`\ufeff${JSON.stringify(lesson)}`, 'utf16le'));
  expect((await room.get('lesson')).body).toEqual(lesson);
});

test('a Latin-1 lesson loads if it says its charset', async () => {
  const [room, lesson] = [await testRoom(), lessonOf({ prompt: 'Chi è mangiato?' })];
  await putBytes(room, Buffer.from(JSON.stringify(lesson), 'latin1'), 'application/json; charset=iso-8859-1');
  expect((await room.get('lesson')).body).toEqual(lesson);
});

test('a Latin-1 lesson loads if nobody would read its lost letters', async () => {
  const room = await testRoom();
  await putBytes(room, Buffer.from(`// Lunedì\n${PLAIN}`, 'latin1'));
  expect((await room.get('lesson')).body).toEqual(LESSON);
});

test("a step that has no board may count on the room's own", async () => {
  const room = await testRoom({ game: 'ocean', seed: 7 });
  const animal = (await room.state()).state.animals.at(-1).id;
  expect((await room.put('lesson', lessonOf({ activity: { activity: 'predict', animal } }))).status).toBe(
    200,
  );
});

test('a stored lesson that would now be refused still opens, and its sound steps run', async () => {
  const lesson = lessonOf({ prompt: 'Perch\ufffd?', board: LIVING }, { activity: RESCUE_HERE });
  const room = await roomThatStored(lesson, 2);
  expect((await room.get('lesson')).body).toEqual(lesson);
  await room.send(goTo(0));
  expect((await room.join('host')).room.lesson.prompt).toBe('Perch\ufffd?');
});

test('a lesson that was stored without its steps is refused at go-to-step', async () => {
  const room = await roomThatStored({ format: 'gridroom-lesson', version: 1 }, 1);
  expect(await outcome(room.send(goTo(0)))).toBe('bad-lesson');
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
