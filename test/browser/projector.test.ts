// The worst case: the longest prompt in Portuguese, figures of four digits, and 30 long names that are all tied.
import { describe, expect, test } from 'vitest';
import { begin, FINISH, lessonOf, place } from '../support/api.ts';
import { atSchool, hasChromium, launch, OLD_PROJECTOR, PROJECTOR } from '../support/browser.ts';
import {
  enrol,
  finish,
  PREDICT,
  RACE,
  RIGHT,
  start,
  STRAIGHT,
  TWO_HUNTS,
  TWO_JEWELS,
} from '../support/class.ts';
import { go, SOLUTIONS, submit } from '../support/code.ts';
import { IS_LONG } from '../support/extent.ts';
import { longNames } from '../support/names.ts';
import { sharedServer } from '../support/processes.ts';
import { times, until } from '../support/scope.ts';

const PROMPT = 'Os leões-marinhos têm filhotes, e as orcas passam fome quando não capturam ninguém. '
  .repeat(6)
  .slice(0, 500)
  .trim();
const NAMES = [
  'Maria Eduarda Albuquerque de Vasconcelos Figueiredo dos Santos Nascimento Filha',
  ...longNames(29),
];

/** Every text that the screen's edge, or any box around it, cuts off. */
function clipped() {
  const faults = [];
  const walker = document.createTreeWalker(document.querySelector('.projector'), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (
      !text.textContent.trim() ||
      text.parentElement.closest('.unseen, .on-demand, .banner, .listing li[aria-current=false]')
    )
      continue;
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    if (box.width === 0) continue;
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let part = text.parentElement; part; part = part.parentElement)
      if (getComputedStyle(part).overflow !== 'visible') frames.push(part.getBoundingClientRect());
    // A line's box is taller than its letters.
    const slack = parseFloat(getComputedStyle(text.parentElement).fontSize) * 0.2;
    const isCut = ({ left, top, right, bottom }) =>
      box.left < left - 1 || box.right > right + 1 || box.top < top - slack || box.bottom > bottom + slack;
    if (frames.some(isCut)) faults.push(text.textContent.trim().slice(0, 40));
  }
  return faults;
}

async function projected(body: object) {
  const room = await (
    await sharedServer()
  ).room({ title: 'Oitavo ano B, Ciências da Natureza e suas Tecnologias, turno da manhã', ...body });
  const students = await enrol(room, NAMES);
  for (const { token } of students) await room.socket(token).first('ready');
  const page = await (
    await launch()
  ).visit(atSchool(room.links.screen), { locale: 'pt-BR', reducedMotion: 'reduce' });
  /** Checks both sizes, once these parts are there, and that they stay there. */
  async function fits(...parts: string[]) {
    for (const { viewport } of [PROJECTOR, OLD_PROJECTOR]) {
      await page.setViewportSize(viewport);
      for (const part of parts) await page.locator(part).first().waitFor();
      await page.evaluate(() =>
        document.fonts.ready.then(
          () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
        ),
      );
      expect(await page.evaluate(clipped), `${parts[0]} at ${viewport.width}`).toEqual([]);
    }
  }
  const withPrompt = async () => {
    await room.put('lesson', lessonOf({ prompt: PROMPT }));
    await room.send({ type: 'go-to-step', step: 0 });
  };
  const sizeOf = (part) =>
    page
      .locator(part)
      .first()
      .evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  return { room, students, page, fits, withPrompt, sizeOf };
}

describe.skipIf(!hasChromium)('the projector cuts nothing off', () => {
  test('while the class arrives, and in a living ocean with its chart', async () => {
    const parameters = { size: 70, orcas: 200, seaLions: 1100 };
    const { room, students, page, fits, withPrompt, sizeOf } = await projected({
      game: 'ocean',
      seed: 1,
      parameters,
    });
    await fits('.arrivals li:nth-child(30)', '.code');
    const { state } = await room.state();
    await room.put('board', { game: 'ocean', scenario: { ...state, epoch: 1000 } });
    await withPrompt();
    await room.send({ type: 'step' });
    const taken = new Set((await room.state()).state.animals.map(({ row, col }) => `${row},${col}`));
    const free = times(70, (col) => ({ row: 0, col })).filter(({ col }) => !taken.has(`0,${col}`));
    for (const index of [0, 1, 2]) await room.send(place(free[index]), students[index].token);
    await fits('.counters :text("1001")', '.lesson-prompt', 'gr-chart canvas', '.code');
    expect((await page.locator('gr-chart').boundingBox()).height).toBeGreaterThan(180);
    expect(await sizeOf('.lesson-prompt')).toBeGreaterThan(15);
  });

  test.runIf(IS_LONG)('in Predict and Guard, where all 30 share first place', async () => {
    const { room, students, page, fits, withPrompt, sizeOf } = await projected(TWO_HUNTS);
    await withPrompt();
    const id = await start(room, { ...PREDICT, seconds: 3600 });
    await fits('.activity', '.lesson-prompt', '.counters', '.code');
    for (const student of students) await student.play(id, RIGHT);
    await finish(room, id);
    await fits('.podium', '.lesson-prompt', '.counters', '.code');
    expect(await page.locator('.winners').innerText()).toMatch(new RegExp(`^${NAMES[0]}\\s+e mais 29$`));
    expect(await sizeOf('.winners')).toBeGreaterThan(14);
    await room.send(begin('guard', { seed: 1, epochsPerSecond: 0.1 }));
    await fits('.meter', '.lesson-prompt', '.code');
  });

  test('in a Race, from its wall to its podium', async () => {
    const { room, students, fits, withPrompt } = await projected(TWO_JEWELS);
    await withPrompt();
    const screen = await room.join('screen');
    const id = await start(room, RACE);
    await Promise.all(students.map((student) => student.play(id, STRAIGHT)));
    await until(() => screen.wall?.scored === 30);
    await fits('.wall li:nth-child(30)', '.lesson-prompt', '.code');
    await room.send(FINISH);
    await fits('.podium', '.roll li:nth-child(30)', '.lesson-prompt', '.code');
  });

  test.runIf(IS_LONG)('in Code, with everyone on one challenge, a long program and a finale', async () => {
    const { room, students, page, fits, withPrompt } = await projected(TWO_JEWELS);
    await withPrompt();
    const id = await start(room, begin('code'));
    await Promise.all(students.map((student) => student.play(id, submit('maze', SOLUTIONS.maze))));
    await fits('.student:nth-child(30)', '.lesson-prompt', '.code');
    await room.send({ type: 'finale', challenge: 'maze' });
    await fits('.roll li:nth-child(30)');
    expect((await page.locator('gr-parade .frame').boundingBox()).height).toBeGreaterThan(0.9 * 768);
    await students[0].play(id, submit('first-steps', [...times(29, () => ({ do: 'use' })), go('west')]));
    await room.send({ type: 'show-program', seat: students[0].seat });
    await fits('.listing li:last-child[aria-current=true]', '.lesson-prompt', '.code');
  });
});
