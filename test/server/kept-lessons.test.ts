import { expect, test } from 'vitest';
import { KEPT_LESSON_LIMITS } from '../../shared/room/lesson.ts';
import released from '../fixtures/release-2/rooms.json' with { type: 'json' };
import { call, lessonOf, roomAt } from '../support/api.ts';
import { releasedData } from '../support/releases.ts';
import { outcome, times } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const titled = (title: string, ...prompts: string[]) => ({
  ...lessonOf(...prompts.map((prompt) => ({ prompt }))),
  title,
});
const MINE = titled('Mine', 'One', 'Two');
const OTHER = titled('Other', 'Three');
const goTo = (step) => ({ type: 'go-to-step', step });

const listOf = async (room) => (await room.get('lessons')).body.lessons;
const filesOf = async (room) =>
  Promise.all((await listOf(room)).map(async ({ id }) => (await room.get(`lessons/${id}`)).body));
const remove = (room, path: string, key = room.keys.host) =>
  call(room.url, `api/rooms/${room.id}/${path}`, { key, method: 'DELETE' });
const progressOf = async (room) => (await room.join('host')).room.lesson;

test('a lesson that another has replaced outlasts a restart, and is gone back to', async () => {
  const first = await testServer();
  const made = await first.room();
  await made.put('lesson', MINE);
  await made.put('lesson', OTHER);
  await first.close();

  const room = made.via((await testServer({ data: first.data })).url);
  expect((await room.get('lesson')).body).toEqual(OTHER);
  await room.post(`lessons/${(await listOf(room))[0].id}/open`);
  await room.send(goTo(1));
  expect(await progressOf(room)).toEqual({ title: 'Mine', steps: 2, step: 1, prompt: 'Two' });
  expect(await filesOf(room)).toEqual([MINE, OTHER]);
});

test.each([
  ['has another title', 'lesson', { ...MINE, title: 'Other' }],
  ['has another title and names a step', 'lesson?step=0', OTHER],
  ['has the same title and other steps', 'lesson', titled('Mine', 'Three', 'Four')],
])('an upload that %s leaves the earlier lesson in the room', async (_case, path, lesson) => {
  const room = await testRoom();
  await room.put('lesson', MINE);
  await room.put(path, lesson);
  expect(await filesOf(room)).toEqual([MINE, lesson]);
});

test.each([
  ['keeps half of the steps', 'lesson', titled('Mine', 'One', 'Changed')],
  ['keeps the place', 'lesson?step=0', titled('Mine', 'Changed')],
])('a new version that %s leaves no copy', async (_case, path, lesson) => {
  const room = await testRoom();
  await room.put('lesson', MINE);
  await room.put(path, lesson);
  expect(await filesOf(room)).toEqual([lesson]);
});

test('edits leave no copies, and uploading the original again does not undo them', async () => {
  const room = await testRoom();
  await room.put('lesson', MINE);
  const [{ id }] = await listOf(room);
  for (const prompt of ['T', 'Tw', 'Twelve']) await room.put(`lessons/${id}`, titled('Mine', 'One', prompt));
  await room.put('lesson', MINE);
  expect(await filesOf(room)).toEqual([titled('Mine', 'One', 'Twelve'), MINE]);
});

test('a lesson that the room has already is opened, and not copied', async () => {
  const room = await testRoom();
  for (const lesson of [MINE, OTHER, MINE]) await room.post('lessons', lesson);
  expect(await listOf(room)).toMatchObject([
    { title: 'Mine', steps: 2, present: true },
    { title: 'Other', steps: 1, present: false },
  ]);
});

test('editing or deleting another lesson leaves the room at its step', async () => {
  const room = await testRoom();
  for (const lesson of [OTHER, MINE]) await room.post('lessons', lesson);
  await room.send(goTo(1));
  const [{ id }] = await listOf(room);
  await room.put(`lessons/${id}?step=0`, titled('Other', 'Changed'));
  await remove(room, `lessons/${id}`);
  expect(await progressOf(room)).toEqual({ title: 'Mine', steps: 2, step: 1, prompt: 'Two' });
  expect(await filesOf(room)).toEqual([MINE]);
});

test('DELETE …/lesson deletes the present lesson alone', async () => {
  const room = await testRoom();
  for (const lesson of [MINE, OTHER]) await room.put('lesson', lesson);
  await remove(room, 'lesson');
  expect((await room.get('lesson')).code).toBe('no-lesson');
  expect(await filesOf(room)).toEqual([MINE]);
});

test('a lesson that is closed stays in the room', async () => {
  const room = await testRoom();
  await room.put('lesson', MINE);
  await room.post('lesson/close');
  expect(await progressOf(room)).toBeNull();
  expect(await filesOf(room)).toEqual([MINE]);
});

test('a room that has as many lessons as it may refuses one more, until one is deleted', async () => {
  const room = await testRoom(undefined, { limits: { hostCommandsPerSecond: 10_000 } });
  for (const number of times(KEPT_LESSON_LIMITS.count, String))
    await room.put('lesson', titled(number, 'One'));
  const before = await listOf(room);
  expect((await room.put('lesson', MINE)).body.error).toMatchObject({
    code: 'room-full',
    message: expect.stringMatching(/100 lessons at most.*Delete one/),
  });
  expect(await listOf(room)).toEqual(before);
  await remove(room, `lessons/${before[0].id}`);
  expect((await room.put('lesson', MINE)).status).toBe(200);
  expect((await room.get(`lessons/${before[1].id}`)).body.title).toBe('1');
});

test('the lessons of a room are limited in size too', async () => {
  const room = await testRoom();
  const large = (title: string) => ({ ...titled(title, 'One'), $schema: 'x'.repeat(500_000) });
  for (const title of times(4, String)) await room.put('lesson', large(title));
  expect((await room.put('lesson', large('Fifth'))).body.error.message).toContain('2 MB in all');
});

test('an edit with a step that cannot run is saved, the step is named, and the other steps run', async () => {
  const room = await testRoom();
  const lesson = lessonOf(
    { board: { game: 'ocean', preset: 'living' } },
    { activity: { activity: 'rescue', from: 'present' } },
    { prompt: 'Later', activity: { activity: 'tag' } },
    { prompt: 'Last' },
  );
  await room.put('lessons/draft', lesson);
  expect((await room.get('lesson')).body).toEqual(lesson);
  expect((await room.get('lessons/draft/problems')).body.problems).toEqual([
    { step: 1, message: expect.stringContaining('animals are born') },
    { step: 2, message: expect.stringContaining('must be one of') },
  ]);
  expect(await outcome(room.send(goTo(2)))).toBe('bad-lesson');
  await room.send(goTo(3));
  expect((await progressOf(room)).prompt).toBe('Last');
});

test('a lesson that the last release stored is kept when another is loaded', async () => {
  const [{ made, answers }] = released;
  const room = roomAt((await testServer({ data: releasedData(2) })).url, made);
  await room.put('lesson', OTHER);
  expect(await filesOf(room)).toEqual([answers.lesson, OTHER]);
});

test.each(['play', 'screen', 'watch'])('the %s key can neither read nor change the lessons', async (role) => {
  const room = await testRoom();
  await room.put('lessons/mine', MINE);
  const key = room.keys[role];
  for (const path of ['lessons', 'lessons/mine', 'lessons/mine/problems'])
    expect((await room.get(path, key)).code, path).toBe('forbidden');
  for (const path of ['lessons', 'lessons/mine/open', 'lesson/close'])
    expect((await room.post(path, OTHER, key)).code, path).toBe('forbidden');
  expect((await room.put('lessons/mine', OTHER, key)).code).toBe('forbidden');
  expect((await remove(room, 'lessons/mine', key)).code).toBe('forbidden');
});
