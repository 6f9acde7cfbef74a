import { describe, expect, test } from 'vitest';
import { KEPT_LESSON_LIMITS } from '../../shared/room/lesson.ts';
import { lessonOf } from '../support/api.ts';
import { button, hasChromium, launch, says } from '../support/browser.ts';
import { classroom, downloaded } from '../support/classroom.ts';
import { fromMenu } from '../support/host.ts';
import { serverProcess } from '../support/processes.ts';
import { times, until } from '../support/scope.ts';

const MINE = { ...lessonOf({ prompt: 'My question' }, { prompt: 'My second' }), title: 'Mine' };

const stepOf = (page, number: number) => page.getByRole('group', { name: `Step ${number}`, exact: true });
const kept = (page) => page.getByRole('region', { name: 'Lessons in this room' });
const keptButton = (page, title: string, name: string) =>
  button(kept(page).getByRole('group', { name: title }), name);
const hasPrompt = (page, number: number, prompt: string) =>
  until(async () => (await stepOf(page, number).getByLabel('Prompt').inputValue()) === prompt);
const titlesIn = async (room) => (await room.get('lessons')).body.lessons.map(({ title }) => title);
const loadFile = (page, buffer: Buffer) =>
  page.getByLabel('Load a file').setInputFiles({ name: 'lesson.json', mimeType: 'application/json', buffer });

async function editing(lesson: object) {
  const { room, host } = await classroom({ game: 'ocean', preset: 'tiny' });
  await room.put('lesson', lesson);
  await fromMenu(host, 'Lessons');
  await stepOf(host, 1).waitFor();
  return { room, host };
}

async function chooseReadyMade(page) {
  await page.getByText('Ready-made lessons').click();
  await button(page, /^Who gets eaten\?/).click();
  await stepOf(page, 8).waitFor();
}

async function reopen(page) {
  await page.reload();
  await fromMenu(page, 'Lessons');
}

describe.skipIf(!hasChromium)('the lesson editor', () => {
  test("keeps the teacher's lesson, with what was just typed, through a ready-made one and a reload", async () => {
    const { room, host } = await editing(MINE);
    await stepOf(host, 1).getByLabel('Prompt').fill('Just typed');
    await chooseReadyMade(host);
    await reopen(host);
    await keptButton(host, 'Mine', 'Open').click();
    await hasPrompt(host, 1, 'Just typed');
    expect(await titlesIn(room)).toEqual(['Mine', 'Who gets eaten?']);
  });

  test('undoes the choice of another lesson, back to the step that the room was at', async () => {
    const { room, host } = await editing(MINE);
    await stepOf(host, 2).getByLabel('Go to this step').click();
    await host.locator('dialog').waitFor({ state: 'detached' });
    await fromMenu(host, 'Lessons');
    await chooseReadyMade(host);
    await button(host.locator('dialog'), 'Undo').click();
    await until(async () => (await room.get('lesson')).body.title === 'Mine');
    expect((await room.join('screen')).room.lesson).toEqual({
      title: 'Mine',
      steps: 2,
      step: 1,
      prompt: 'My second',
    });
    expect((await room.get('lesson')).body).toEqual(MINE);
  });

  test('keeps a lesson when a file of the same title is loaded, and when a new one is begun', async () => {
    const { room, host } = await editing(MINE);
    await loadFile(
      host,
      Buffer.from(JSON.stringify({ ...MINE, steps: [MINE.steps[0], { prompt: 'Loaded' }] })),
    );
    await hasPrompt(host, 2, 'Loaded');
    await button(host, 'New lesson').click();
    await stepOf(host, 1).waitFor({ state: 'detached' });
    await button(host, 'Add an empty step').click();
    await kept(host).getByText('Untitled lesson').waitFor();
    expect(await titlesIn(room)).toEqual(['Mine', 'Mine', '']);
  });

  test('deletes a lesson on purpose, and can undo that', async () => {
    const { room, host } = await editing(MINE);
    await keptButton(host, 'Mine', 'Delete this lesson').click();
    await stepOf(host, 1).waitFor({ state: 'detached' });
    expect(await titlesIn(room)).toEqual([]);
    await button(host.locator('dialog'), 'Undo').click();
    await kept(host).waitFor();
    expect((await room.get('lesson')).body).toEqual(MINE);
  });

  test('says that a full room has not saved a new lesson, and saves it once another is deleted', async () => {
    const room = await (await serverProcess(['--limit-host-commands-per-second', '10000'])).room();
    for (const number of times(KEPT_LESSON_LIMITS.count, String))
      await room.put('lesson', { ...MINE, title: `Week ${number}.` });
    await room.post('lesson/close');
    const host = await (await launch()).visit(room.links.host);
    host.on('dialog', (question) => question.accept());
    await fromMenu(host, 'Lessons');
    await button(host, 'Add an empty step').click();
    await says(host, 'Your latest changes are not saved. A room keeps 100 lessons at most');
    await keptButton(host, 'Week 99.', 'Delete this lesson').click();
    await kept(host).getByText('Untitled lesson').waitFor();
  });

  test('flags a step that cannot run, saves later edits, and writes a file only once it is fixed', async () => {
    const { room, host } = await editing(
      lessonOf({ board: { game: 'ocean', preset: 'living' } }, { activity: { activity: 'rescue' } }, {}),
    );
    await stepOf(host, 2).locator('summary').first().click();
    await stepOf(host, 2).getByLabel('Use the present board', { exact: true }).click();
    await says(stepOf(host, 2), 'animals are born');
    await stepOf(host, 3).getByLabel('Prompt').fill('A later edit');
    await until(async () => (await room.get('lesson')).text.includes('A later edit'));

    await reopen(host);
    await hasPrompt(host, 3, 'A later edit');
    await says(stepOf(host, 2), 'animals are born');
    const files = [];
    host.on('download', (file) => files.push(file));
    await button(host, 'Save as a file').click();
    await says(host, 'No file was saved, because it would not load. Fix this first: Step 2.');

    await stepOf(host, 2).getByLabel('Remove this step').click();
    expect((await room.put('lesson', await downloaded(host, 'Save as a file'))).status).toBe(200);
    expect(files).toHaveLength(1);
  });

  test('writes a file that loads even where indenting would make it too large', async () => {
    const animals = times(1200, (at) => ({
      kind: 1,
      row: at % 40,
      col: Math.floor(at / 40),
      dRow: 1,
      dCol: 1,
    }));
    const { room, host } = await editing(
      lessonOf(...times(6, () => ({ board: { game: 'ocean', scenario: { size: 40, animals } } }))),
    );
    expect((await room.put('lesson', await downloaded(host, 'Save as a file'))).status).toBe(200);
  });

  test('refuses a Latin-1 file, and says how to save it', async () => {
    const { room, host } = await editing(MINE);
    await loadFile(host, Buffer.from(JSON.stringify(lessonOf({ prompt: 'Chi è mangiato?' })), 'latin1'));
    await says(host, /Step 1.*Save the file as UTF-8/);
    expect((await room.get('lesson')).body).toEqual(MINE);
  });
});
