import { whoGetsEaten } from '../../client/lessons/ocean.ts';
import { BLOCK_CHALLENGES } from '../../shared/activities/code/built-in.ts';
import { cellsToBlock } from '../../shared/activities/guard/keeping.ts';
import { solve } from '../../shared/games/jewels/solver.ts';
import { DIRECTIONS } from '../../shared/games/jewels/state.ts';
import { forecast } from '../../shared/games/ocean/forecast.ts';
import { seededRandom } from '../../shared/random.ts';
import { runningActivity } from '../../shared/room/state.ts';
import { activityOf, begin, FINISH, freeCells, lessonOf, move, place, STEP } from '../support/api.ts';
import { atSchool, button, cell, counts, says } from '../support/browser.ts';
import {
  DETOUR,
  enrol,
  finish,
  PREDICT,
  RACE,
  RED_ONLY,
  RESCUE,
  RIGHT,
  saving,
  start,
  STRAIGHT,
  TWO_HUNTS,
  TWO_JEWELS,
  WRONG,
} from '../support/class.ts';
import { LEFT_HAND, SOLUTIONS, submit } from '../support/code.ts';
import { settableClock, skipWait } from '../support/clock.ts';
import { EXHIBIT, playRound } from '../support/exhibit.ts';
import { serverProcess } from '../support/processes.ts';
import { WAYS } from '../support/guard.ts';
import { fromMenu, gameChoices, moreControls } from '../support/host.ts';
import { longNames } from '../support/names.ts';
import { outcome, times, until } from '../support/scope.ts';
import { BRIDGE } from '../support/own-challenge.ts';
import { pythonSolution } from '../support/python.ts';
import { autopilot } from '../support/arena.ts';

/** The ways to move through a tour with one browser page, which serves for every role. */
function guide(server, page, show: (name: string) => Promise<unknown>, names: readonly string[]) {
  const go = async (url: string, ready: string) => {
    await page.goto('about:blank');
    await page.goto(atSchool(url));
    await page.locator(ready).first().waitFor();
    await page.locator('.intro').waitFor({ state: 'detached' });
  };
  return {
    server,
    page,
    show,
    go,
    async inDialog(opener, name: string, ready = 'dialog[open]') {
      await opener.click();
      await page.locator(ready).first().waitFor();
      await show(name);
      await page.keyboard.press('Escape');
    },
    async pagesOf(room, name: string, ready: string, roles = ['host', 'screen', 'watch', 'play']) {
      for (const role of roles) {
        await go(room.link(role), role === 'play' ? 'gr-board' : ready);
        await show(`${name}-${role}`);
      }
    },
    /** A room with scripted players. The page takes the seat of the first. */
    async classIn(body: object) {
      const room = await server.room({ mode: 'class', title: 'Class 3B', ...body });
      const players = [];
      for (const name of names) {
        const player = await room.join('play');
        if (name) await room.send({ type: 'rename', seat: player.seat, name });
        players.push(player);
      }
      await go(room.link('watch'), 'gr-board');
      await page.evaluate(
        (seats) => localStorage.setItem('gridroom:seats', seats),
        JSON.stringify({ [room.id]: players[0].token }),
      );
      return { room, players };
    },
  };
}

async function ocean({ page, show, go, inDialog, pagesOf, classIn }) {
  const { room, players } = await classIn({ game: 'ocean' });
  await go(room.link('host').replace('#', '&lobby#'), '.lobby .roster');
  await show('lobby-host');
  await pagesOf(room, 'arriving', '.arrivals', ['play', 'screen']);
  await cell(page, players[0].state.animals[2]).click();
  await show('why-screen');
  await go(room.link('screen'), 'gr-board');
  for (const [index, player] of players.slice(0, 14).entries()) {
    await room.send(STEP);
    await player.send(place(freeCells((await room.state()).state)[(index * 131 + 47) % 330]));
  }
  await page.locator('gr-chart canvas').waitFor();
  await show('ocean-screen');
  await pagesOf(room, 'ocean', 'gr-board', ['watch', 'play']);
  await inDialog(button(page, 'How to play'), 'how-to', 'dialog gr-picture');
  await pagesOf(room, 'ocean', 'gr-chart canvas', ['host']);
  await cell(page, players[0].state.animals[2]).click();
  await says(page, 'Last epoch');
  await show('ocean-why');
  await inDialog(button(page, 'Menu'), 'menu');
  await inDialog(button(page, 'Start an activity'), 'activities');
  await inDialog({ click: () => fromMenu(page, 'Share links') }, 'share');
  await inDialog({ click: () => fromMenu(page, 'Settings') }, 'settings');
  await inDialog(page.locator('.roster li button').first(), 'player-actions');

  const target = players[0].state.animals[20];
  await room.send(begin('predict', { animal: target.id }));
  for (const [index, player] of players.entries()) {
    const jumps = [3, 3, 3, 2, 3, 1, 4][index % 7];
    const guess = {
      row: (target.row + target.dRow * jumps + 40) % 20,
      col: (target.col + target.dCol * jumps + 40) % 20,
    };
    await player.send({ type: 'guess', guess: index % 10 === 9 ? 'eaten' : guess });
  }
  await pagesOf(room, 'predict', 'gr-board', ['play']);
  await room.send(FINISH);
  await pagesOf(room, 'reveal', '.standings', ['screen', 'play']);

  await room.post('roster', { names: ['Ana Rossi', 'Bruno Lima'] });
  await room.put('lesson', { ...lessonOf(...whoGetsEaten()), title: 'Who gets eaten?' });
  await room.send({ type: 'go-to-step', step: 0 });
  await pagesOf(room, 'lesson', '.lesson-prompt', ['screen', 'play']);
  await pagesOf(room, 'lesson', '.step-notes', ['host']);
  await inDialog({ click: () => fromMenu(page, 'Lessons') }, 'lesson-editor', 'dialog ol');
  await inDialog(
    { click: () => fromMenu(page, 'Change the board') },
    'change-board',
    'dialog .game:has-text("Jewel")',
  );
  return players;
}

async function living({ page, show, pagesOf, classIn }) {
  const { room, players } = await classIn({ game: 'ocean', seed: 22, parameters: { starveAfter: 20 } });
  const runTo = async (epochs) => {
    await room.send({ type: 'run-ahead', epochs });
    await until(() => players[0].state.epoch === epochs);
  };
  await runTo(240);
  await room.put('board', { game: 'ocean', preset: 'living', seed: 22 });
  await runTo(200);
  await pagesOf(room, 'living', '.runs li', ['play', 'screen']);
  await button(page, 'Orcas against sea lions').click();
  await show('phase-screen');
  await pagesOf(room, 'living', '.runs li', ['host']);
  await moreControls(page);
  await page.getByRole('spinbutton', { name: 'Epochs to starve' }).scrollIntoViewIfNeeded();
  await show('what-if');
  return players;
}

async function rescue({ page, show, go, pagesOf, classIn }) {
  const { room, players } = await classIn({ game: 'ocean' });
  const host = await room.join('host');
  await room.send(begin('rescue', { seed: 4 }));
  for (const [index, player] of players.entries()) {
    const own = await until(() => player.ownBoard);
    const spots = forecast(own.state, 6).flatMap((warning) => cellsToBlock(own.state, warning));
    for (const nth of [0, 1, 2]) await own.send(place(spots[(index * (nth + 1) + nth * 5) % spots.length]));
    if (index < 24) await own.send({ type: 'play', epochsPerSecond: 30 });
  }
  await until(() => host.wall?.tiles.filter(({ score }) => score !== null).length === 24);
  await pagesOf(room, 'rescue', '.wall li');
  await room.send({ type: 'spotlight', seat: host.wall.tiles[0].seat });
  await pagesOf(room, 'spotlight', '.spotlight', ['host', 'screen']);
  await room.send(FINISH);
  await pagesOf(room, 'results', '.ranking', ['host', 'play']);
  await go(room.link('screen'), 'gr-rescue-show gr-board');
  await show('heat-map-screen');
  await page.locator('.side-by-side').waitFor();
  await show('results-screen');
  await page.locator('.podium').waitFor();
  await show('podium-screen');
  return players;
}

async function guard({ page, show, go, pagesOf, inDialog, classIn }) {
  const { room, players } = await classIn({ game: 'ocean' });

  const choose = WAYS.attentive(seededRandom(1));
  for (const player of players.slice(1)) {
    let epoch = -1;
    player.subscribe(() => {
      if (!runningActivity(player.room) || player.state.epoch === epoch) return;
      epoch = player.state.epoch;
      const [spot] = choose(player.room, player.seat);
      if (spot) void outcome(player.send(place(spot)));
    });
  }
  await go(room.link('screen'), 'gr-board');
  await room.send(begin('guard', { seed: 1, epochs: 100, epochsPerSecond: 1 }));
  await page.locator('.intro').waitFor();
  await show('intro-screen');
  await page.locator('.intro').waitFor({ state: 'detached' });
  await page.locator('.saviours li').first().waitFor({ state: 'attached' });
  await show('guard-screen');
  await pagesOf(room, 'guard', '.meter', ['host', 'watch']);
  await go(room.link('play'), '.meter');
  await inDialog(button(page, 'How to play'), 'guard-how-to', 'dialog gr-picture');
  await page.waitForFunction(
    () =>
      /Danger in [23]/.test(document.body.innerText) ||
      document.querySelector<any>('.page').session.board.epoch > 14,
  );
  await show('guard-play');
  await room.send(FINISH);
  await pagesOf(room, 'guard-end', '.podium', ['screen', 'play']);
  return players;
}

async function jewels({ page, show, go, pagesOf, classIn }) {
  const { room, players } = await classIn({ game: 'jewels', seed: 3 });
  const host = await room.join('host');
  for (const command of solve(host.state)) await host.send(command);
  for (const command of solve(host.state).slice(0, 30)) await host.send(command);
  await pagesOf(room, 'jewels', 'gr-chart canvas', ['host', 'screen']);
  await pagesOf(room, 'jewels', 'gr-board', ['watch', 'play']);
  await counts(page, 'Level', 2);
  await room.send({ type: 'configure', driving: 'voting' });
  await pagesOf(room, 'vote', '.tally', ['screen', 'play']);
  await room.send({ type: 'reset' });
  for (const direction of ['east', 'west', 'east', 'west', 'east']) await room.send(move(direction));
  await pagesOf(room, 'lost', '.banner', ['screen', 'play']);

  await room.send(begin('race', { seed: 8 }));
  await Promise.all(
    players.map(async (player, index) => {
      const own = await until(() => player.ownBoard);
      const random = seededRandom(index);
      const send = async (command) => {
        while ((await outcome(own.send(command))) === 'rate-limited');
      };
      for (const command of solve(own.state).slice(0, 12)) await send(command);
      // Each wanders off in their own way, on as much energy as the place gives.
      for (const _ of times(index % 7, Number)) await send({ type: 'use' });
      for (const _ of times(index, Number)) {
        const step = move(DIRECTIONS[random(0, 3)]);
        await send(step);
        if (!solve(own.state)) await send({ type: 'undo' });
      }
      for (const command of (solve(own.state) ?? []).slice(0, index % 4 === 3 ? 30 : Infinity))
        await send(command);
    }),
  );
  await pagesOf(room, 'race', '.wall li', ['screen', 'play']);
  await room.send(FINISH);
  await go(room.link('screen'), 'gr-parade');
  await page.waitForFunction(() => document.querySelector<any>('gr-parade').shown >= 22);
  await show('race-finale-screen');
  await room.send({ type: 'spotlight', seat: players[0].seat, replay: true });
  await pagesOf(room, 'replay', 'gr-counters', ['screen', 'host']);
  return players;
}

async function code({ page, show, go, pagesOf, classIn }) {
  const { room, players } = await classIn({ game: 'jewels' });
  await room.send(begin('code', { seed: 1 }));
  for (const [index, player] of players.entries()) {
    for (const challenge of BLOCK_CHALLENGES.slice(0, (index * 5) % 9))
      await player.send(submit(challenge, SOLUTIONS[challenge]));
    await player.send(submit('maze', [SOLUTIONS.maze, LEFT_HAND, SOLUTIONS.spiral][index % 3]));
    await player.send({ type: 'open-challenge', challenge: BLOCK_CHALLENGES[(index * 5) % 9] });
  }
  for (const _ of times(5, Number)) await players[7].send(submit('maze', SOLUTIONS.lap));
  await pagesOf(room, 'code', '.student', ['host', 'screen']);
  for (const challenge of ['first-steps', 'corridor', 'maze']) {
    await players[0].send({ type: 'open-challenge', challenge });
    await go(room.link('play'), '.blocklyBlock');
    if (challenge === 'maze') for (const _ of times(12, Number)) await button(page, 'One step').click();
    await show(`code-${challenge}`);
  }
  await button(page, 'Python').click();
  await show('code-python');
  await room.send({ type: 'show-program', seat: players[0].seat });
  await pagesOf(room, 'code-shown', '.listing', ['host', 'screen']);
  await room.send({ type: 'finale', challenge: 'maze' });
  await go(room.link('screen'), 'gr-parade');
  await page.waitForFunction(() => document.querySelector<any>('gr-parade').shown >= 9);
  await show('code-finale-screen');
  await pagesOf(room, 'code-finale', 'gr-parade', ['host']);
  return players;
}

async function python({ page, show, go, pagesOf, classIn }) {
  const { room, players } = await classIn({ game: 'jewels' });
  const activity = { activity: 'code', language: 'python', challenges: ['repair', 'tally', BRIDGE], seed: 1 };
  await room.put('lesson', lessonOf({ activity }));
  await room.send({ type: 'go-to-step', step: 0 });
  await go(room.link('play'), '.cm-line');
  await show('python-loading');
  await button(page, 'Run').click();
  await page.locator('.cm-line.wrong').waitFor({ timeout: 90_000 });
  await show('python-error');
  const source = pythonSolution('tally').replace('found + 1\n', 'found + 1\n        print("found", found)\n');
  await players[0].send({ type: 'program', challenge: 'tally', source, draft: true });
  await page.getByRole('combobox', { name: 'Challenge' }).selectOption({ index: 1 });
  await page.locator('.cm-line', { hasText: 'found = 0' }).waitFor();
  await until(async () => {
    await button(page, 'One step').click();
    return (await page.locator('.console pre').count()) > 0;
  });
  await show('python-step');
  await button(page, 'Hint').click();
  await show('python-help');
  await room.send({ type: 'show-program', seat: players[0].seat, challenge: 'tally' });
  await pagesOf(room, 'python-shown', '.console', ['screen']);

  await go(room.link('host'), '.listing');
  await fromMenu(page, 'Lessons');
  await page.locator('dialog summary', { hasText: 'Code' }).click();
  await page.locator('.own-challenge').scrollIntoViewIfNeeded();
  await show('challenge-options');
  await button(page, /^The bridge/).click();
  for (const [nth, [name, ready]] of [
    ['maps', 'gr-jewels-editor'],
    ['task', '.task .cm-line'],
    ['trial', '.trial-program .cm-line'],
  ].entries()) {
    await button(page, new RegExp(`^${nth + 1}\\. `)).click();
    await page.locator(ready).first().waitFor();
    await show(`challenge-${name}`);
  }
  return players;
}

async function arena({ page, show, go, pagesOf, classIn }) {
  const { room, players } = await classIn({ game: 'jewels' });
  await room.send(begin('arena', { seed: 1, seconds: 600 }));
  const stops = players.map((player, nth) => autopilot(player, 400 + 30 * nth));
  await players[1].send({ type: 'use', byProgram: true }).catch(() => {});
  await until(() => players[0].state.turn > 300);
  // A page that keeps moving is slow to check.
  for (const stop of stops) stop();
  await pagesOf(room, 'arena', '.top-five');
  await button(page, 'Python').click();
  await page.locator('.cm-line').first().waitFor();
  await show('arena-pilot');
  await room.send(FINISH);
  await pagesOf(room, 'arena-results', '.podium', ['screen']);
  await go(room.link('play'), '.arena-result');
  await show('arena-results-play');
  return players;
}

async function marks({ server, page, show, go, inDialog }) {
  const room = await server.room({ ...TWO_HUNTS, mode: 'class', title: 'Class 3B' });
  const students = await enrol(room, longNames(30));
  const solves = (index) =>
    BLOCK_CHALLENGES.slice(0, 1 + ((index * 5) % 4)).map((name) => submit(name, SOLUTIONS[name]));
  const homework = begin('code', {
    challenges: BLOCK_CHALLENGES.slice(0, 4),
    open: true,
    title: 'Loops',
    due: Date.now() + 86_400_000,
  });
  for (const [nth, [command, board, play]] of (
    [
      [PREDICT, TWO_HUNTS, (index) => (index % 3 ? RIGHT : WRONG)],
      [RESCUE, TWO_HUNTS, (index) => saving(index % 4 ? 2 : 1)],
      [RACE, TWO_JEWELS, (index) => [STRAIGHT, DETOUR, RED_ONLY][index % 3]],
      [homework, undefined, solves],
    ] as const
  ).entries()) {
    const id = await start(room, command, board);
    await Promise.all(
      students.map((student, index) => student.play(id, (index + nth) % 9 === 5 ? [] : play(index))),
    );
    if (command !== homework) await finish(room, id);
  }
  await go(`${server.url}join#${students[0].code}`, '.my-work .piece');
  await show('my-work');
  await go(room.link('host').replace('host?', 'class?'), '.marks');
  await show('class-marks');
  await inDialog(page.getByRole('button', { name: /^Race/ }), 'class-column');
  await button(page, 'Challenges').click();
  await show('class-challenges');
  await inDialog(page.locator('.solved').first(), 'class-program', 'dialog .listing');
  await button(page, /^Open work/).click();
  await show('class-open-work');
  await button(page, 'Students').click();
  await page.getByLabel('Paste names').fill('Id\tName\tNotes\n7\tAna Rossi\tNew this term');
  await show('class-students');
  return [];
}

async function exhibit({ page, show, go }) {
  const clock = settableClock();
  const room = await (await serverProcess([], { nodeFlags: clock.nodeFlags })).room(EXHIBIT);
  const screen = await room.join('screen');
  const moment = async (name: string, ready: string, roles = ['screen', 'play', 'watch']) => {
    for (const role of roles) {
      await go(room.link(role), ready);
      await show(`exhibit-${name}-${role}`);
    }
  };
  await room.send({ type: 'run-ahead', epochs: 120 });
  await until(() => screen.state.epoch >= 120);
  await room.send({ type: 'play' });
  await moment('idle', 'gr-chart canvas', ['screen', 'host']);
  const visitors = await Promise.all(times(12, () => room.join('play')));
  await page.evaluate(
    (seats) => localStorage.setItem('gridroom:seats', seats),
    JSON.stringify({ [room.id]: visitors[0].token }),
  );
  await Promise.all(
    visitors.map((visitor, nth) => outcome(visitor.send(place(freeCells(screen.state)[nth * 17])))),
  );
  await moment('countdown', 'gr-board');
  if (!screen.room.onScreen) await skipWait(clock, screen);
  await playRound(clock, screen, visitors, 6);
  await moment('round', '.meter');
  await playRound(clock, screen, visitors);
  const { id } = activityOf(screen);
  await moment('result', 'gr-board', ['screen', 'play']);
  await go(room.link('watch').replace('#', `&activity=${id}#`), '.meter');
  await show('finale-watch');
  return [screen, ...visitors];
}

async function home({ server, page, show, go, inDialog }) {
  await go(server.url, '.game gr-picture');
  await show('home');
  for (const [game, name] of [
    ['ocean', 'Ocean'],
    ['jewels', 'Jewel Collector'],
  ]) {
    await gameChoices(page, name);
    await show(`${game}-choices`);
    await inDialog(button(page, 'Load or draw your own…'), `${game}-editor`, 'dialog gr-board');
    await page.locator('gr-scenario-editor').waitFor({ state: 'detached' });
    await page.keyboard.press('Escape');
  }
  await go(`${server.url}watch?room=${(await server.room()).id}#renewed`, '.message button');
  await show('dead-link');
  return [];
}

export const STOPS = { home, ocean, living, rescue, guard, jewels, code, python, arena, marks, exhibit };

/** Stages every page and dialog with a class, and calls `show` with each. An empty name is a generated one. */
export async function tour(
  server,
  page,
  show: (name: string) => Promise<unknown>,
  stops = Object.keys(STOPS),
  names = times(28, () => ''),
) {
  for (const stop of stops)
    for (const player of await STOPS[stop](guide(server, page, show, names))) player.close();
}
