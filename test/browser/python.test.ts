import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { roundMaps } from '../../shared/activities/code/maps.ts';
import { begin, lessonOf } from '../support/api.ts';
import { atSchool, button, hasChromium, LAPTOP, PHONE, says } from '../support/browser.ts';
import { classroom, emptyClassroom } from '../support/classroom.ts';
import { SOLUTIONS, submit, USE } from '../support/code.ts';
import { ENGINES, personAt } from '../support/engines.ts';
import { IS_LONG } from '../support/extent.ts';
import { sharedServer } from '../support/processes.ts';
import { later, until } from '../support/scope.ts';
import { fromMenu } from '../support/host.ts';

const WITH_PYTHON_MS = 60_000;

for (const name of ['Chromium', 'Firefox']) {
  test.runIf(IS_LONG && ENGINES[name].isThere)(
    `in ${name}, on plain HTTP, a teacher draws a challenge, and a student mends a function and fails on a hidden map before solving it`,
    { timeout: 240_000 },
    async () => {
      const room = await (await sharedServer()).room({ game: 'jewels', mode: 'class' });
      await room.put('lesson', lessonOf({ activity: { activity: 'code', language: 'python' } }));
      const window = await ENGINES[name].open();
      const { clicks, sees } = personAt(window, WITH_PYTHON_MS);
      const paints = (row: number, col: number) =>
        clicks(`dialog dialog [data-row="${row}"][data-col="${col}"]`);

      await window.open(atSchool(room.links.host));
      expect(await window.run('return isSecureContext')).toBe(false);
      await clicks('button', 'Menu');
      await clicks('dialog button', 'Lessons');
      await clicks('dialog summary', 'Code');
      await clicks('dialog button', 'Make a challenge of your own');
      await clicks('.palette button[aria-label=Erase]');
      await paints(4, 4);
      await sees('Map 1: It needs a jewel.');
      await clicks('.palette button');
      await paints(0, 3);
      await clicks('dialog button', 'Add a hidden copy');
      await paints(0, 4);
      await clicks('.palette button[aria-label=Erase]');
      await paints(0, 3);
      await clicks('dialog button', '2. Set the task');
      await clicks('.task .field:nth-child(2) input');
      await window.type('Reach the jewel.');
      await clicks('dialog button', 'Done');
      await clicks('dialog button', 'Start the lesson');
      await until(async () => (await room.get('results')).status === 200);

      await window.open(atSchool(room.links.play));
      await sees('Reach the jewel.');
      await clicks('.code-mirror');
      await window.type('def walk(steps):\nfor _ in range(steps):\nmove(“east”)\n');
      for (const _ of [1, 2]) await clicks('.keys button[aria-label="Indent less"]');
      await window.type('use()\nwlak(2)');
      await clicks('.buttons button', 'Run');
      await sees('Line 5: Python does not know “wlak”. Did you mean walk?');
      const wrongLine = `return document.querySelector('.code-mirror').shadowRoot.querySelector('.wrong')?.textContent`;
      expect(await until(() => window.run(wrongLine))).toBe('wlak(2)');

      await clicks('.code-mirror');
      for (const _ of 'use()\nwlak(2)') await window.press('Backspace');
      await window.type('walk(2)\nuse()');
      await clicks('.buttons button', 'Run');
      await sees('It does not work on this map. The program has ended, and a jewel is left.');
      expect((await room.get('results')).body.results[0]).toMatchObject({ score: 0, attempts: 2 });

      await clicks('.code-mirror');
      await window.type('\nwalk(1)\nuse()');
      await clicks('.buttons button', 'Run');
      await sees('Solved on every map! Lines: 7.');
      expect((await room.get('results')).body.results[0]).toMatchObject({
        mark: 100,
        blocks: 7,
        attempts: 3,
      });
    },
  );
}

const editor = (page) => page.getByRole('textbox', { name: 'Your Python' });
const verdict = (page, text) =>
  page.locator('.bench [role=status]', { hasText: text }).waitFor({ timeout: WITH_PYTHON_MS });

async function runs(page, source: string) {
  await editor(page).press('ControlOrMeta+A');
  await page.keyboard.insertText(source);
  await button(page, 'Run').click();
}

describe.skipIf(!hasChromium)('Python', () => {
  test('is made from blocks in one tap and stepped through, and the class and the teacher see it', async () => {
    const { room, host, visit } = await classroom({ game: 'jewels' });
    const phone = await visit('play', PHONE);
    await phone.locator('gr-board').waitFor();
    const cheat = await room.join('play');
    await room.send(begin('code', { language: 'any', challenges: ['corridor'], seed: 1 }));
    await phone.locator('.blocklyBlock.start').waitFor();
    await phone.evaluate(
      (command) => document.querySelector<any>('.page').session.send(command),
      submit('corridor', SOLUTIONS.corridor, { draft: true }),
    );
    await says(phone, 'Blocks: 3');
    const loaded = () =>
      phone.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name)
          .join(),
      );
    expect(await loaded()).not.toMatch(/\.wasm|stdlib/);

    await button(phone, 'Python').tap();
    await phone.getByRole('progressbar').waitFor();
    expect(await editor(phone).innerText()).toBe('while free("east"):\n    move("east")\nuse()\n\n');
    await editor(phone).press('ControlOrMeta+Home');
    await phone.keyboard.press('Enter');
    await phone.keyboard.press('ArrowUp');
    await phone.keyboard.type('steps = 40 + 2\nprint');
    await button(phone, '()').tap();
    await phone.keyboard.type('steps');
    await button(phone, 'One step').tap();
    await phone
      .getByRole('list', { name: 'Variables' })
      .getByText('steps = 42')
      .waitFor({ timeout: WITH_PYTHON_MS });
    await button(phone, 'One step').tap();
    await phone.locator('.cm-line.lit', { hasText: 'print(steps)' }).waitFor();
    expect(await phone.getByRole('group', { name: 'What it has printed' }).textContent()).toBe('42\n');
    await button(phone, 'Run').tap();
    await verdict(phone, 'Solved on every map! Lines: 5. Par: 3.');

    const along = ({ map }) => `${'d'.repeat(map.items.find(({ kind }) => kind === 'red').col - 1)}g`;
    await cheat.send({
      type: 'program',
      challenge: 'corridor',
      source: 'use()',
      routes: roundMaps('corridor', 1).map(along),
    });
    await host.locator('button.student').first().click();
    await host.locator('.listing', { hasText: 'steps = 40 + 2' }).waitFor();
    await host.locator('.caption-line', { hasText: 'Every jewel!' }).waitFor({ timeout: WITH_PYTHON_MS });
    await room.send({ type: 'finale', challenge: 'corridor' });
    const { showing } = await until(() =>
      Object.values<any>(cheat.room.activities).find((each) => each.showing?.runs),
    );
    expect(showing.runs.map(({ wins }) => wins)).toEqual([true, false]);

    await host.goto(atSchool(room.links.host).replace('host?', 'class?'));
    await button(host, 'Challenges').click();
    for (const [nth, finding] of ['it takes the routes', 'it does not take the routes'].entries()) {
      const name = cheat.room.seats[nth].alias;
      await button(host, new RegExp(`^${name}, `)).click();
      await host.getByText(`Run again here, ${finding}`).waitFor({ timeout: WITH_PYTHON_MS });
      await host.keyboard.press('Escape');
    }
  });

  test('cannot hang its page or reach beyond its worker, and the next run works', async () => {
    const asked: string[] = [];
    const elsewhere = createServer((request, response) => response.end(void asked.push(request.url))).listen(
      0,
      '127.0.0.1',
    );
    await once(elsewhere, 'listening');
    later(() => elsewhere.close());
    const url = `http://127.0.0.1:${(elsewhere.address() as any).port}/`;

    const { room, visit, browser } = await emptyClassroom({ game: 'jewels' });
    const page = await visit('play', LAPTOP);
    await page.locator('gr-board').waitFor();
    await room.send(begin('code', { language: 'python', challenges: ['corridor'], seed: 1 }));
    for (const [source, sentence] of [
      ['while True:\n    pass', 'It ran too long'],
      ['while True:\n    print("more")', 'It printed too much'],
      ['big = [0] * 10**8', 'Line 1: The program needs too much memory.'],
      ['sum(range(10**12))', 'It was stopped after 5 seconds.'],
    ]) {
      await runs(page, source);
      await verdict(page, sentence);
    }

    // The list of modules keeps no determined program in. The worker does.
    await runs(
      page,
      `\
import random
load = random._os.sys.modules["builtins"].__import__
js, api = load("js"), load("pyodide_js")
for way in (
    lambda: js.fetch("${url}"),
    lambda: js.indexedDB,
    lambda: js.location,
    lambda: api.runPython.constructor("return self")(),
    lambda: load("pyodide.code").code.run_js("fetch('${url}')"),
    lambda: load("pyodide.http").http.open_url("${url}"),
):
    try:
        print("got", way())
    except Exception:
        print("closed")
api.loadPackage("${url}package-1.0-py3-none-any.whl")
`,
    );
    await verdict(page, 'The program has ended');
    expect(await page.getByRole('group', { name: 'What it has printed' }).textContent()).toBe(
      'closed\n'.repeat(6),
    );

    await runs(page, 'while free("east"):\n    move("east")\nuse()');
    await verdict(page, 'Solved on every map!');
    expect(asked).toEqual([]);
    expect(browser.faults.splice(0).filter((fault) => !fault.includes('Content Security Policy'))).toEqual(
      [],
    );
  });

  test('is not needed to set par: a teacher solves their challenge in blocks, and finds those again', async () => {
    const { room, host } = await classroom({ game: 'jewels' });
    const challenge = { id: 'down', title: 'Down', maps: ['ME --\n-- JR'], blocks: ['move', 'use'] };
    await room.put('lesson', lessonOf({ activity: { activity: 'code', challenges: [challenge] } }));
    const program = [{ do: 'move', direction: 'west' }, USE];
    await host.evaluate(
      (kept) => localStorage.setItem('gridroom:solutions', kept),
      JSON.stringify({ down: { blocks: { program, loose: [] } } }),
    );
    await host.reload();
    await fromMenu(host, 'Lessons');
    await host.locator('dialog summary', { hasText: 'Code' }).click();
    const openTrial = async () => {
      await button(host, /^Down/).click();
      await button(host, '3. Solve it').click();
    };
    await openTrial();
    const field = host.locator('.blocklySvg .blocklyBlock.move .blocklyDropdownField').first();
    await field.click();
    const [from, menu] = [await field.boundingBox(), await host.locator('.blocklyDropDownDiv').boundingBox()];
    expect(Math.abs(menu.y - from.y - from.height)).toBeLessThan(40);
    await host.locator('.blocklyMenuItem', { hasText: 'south' }).click();
    await button(host, 'Done').click();
    await openTrial();
    await button(host, 'Run').click();
    await says(host, 'It clears every map, so par is now 2.');
    await until(async () => (await room.get('lesson')).body.steps[0].activity.challenges[0].par === 2);
  });

  test('says so on a device that cannot run it, where blocks still work', async () => {
    const { room, browser } = await emptyClassroom({ game: 'jewels' });
    const page = await browser.visit('about:blank', PHONE);
    await page.addInitScript(() => Reflect.deleteProperty(window, 'WebAssembly'));
    await page.goto(atSchool(room.links.play));
    await page.locator('gr-board').waitFor();
    await room.send(begin('code', { language: 'any', challenges: ['corridor'] }));
    await page.locator('.blocklyBlock.start').waitFor();
    await page.evaluate(
      (command) => document.querySelector<any>('.page').session.send(command),
      submit('corridor', SOLUTIONS.corridor, { draft: true }),
    );
    await says(page, 'Blocks: 3');
    await button(page, 'Python').tap();
    await says(page, 'This device cannot run Python.');
    await button(page, 'Python').press('Enter');
    await button(page, 'Run').tap();
    await verdict(page, 'Solved on every map! Blocks: 3.');
  });
});
