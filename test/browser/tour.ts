import { whoGetsEaten } from '../../client/lessons/ocean.ts';
import { solve } from '../../shared/games/jewels/solver.ts';
import { freeCells, lessonOf, move, place, STEP } from '../support/api.ts';
import { atSchool, button, cell, counts, says } from '../support/browser.ts';
import { times, until } from '../support/scope.ts';

/**
 * Stages every page and dialog with a class of thirty, and calls `show` with each. One browser page
 * serves for every role, so that the tour is the same at every size.
 */
export async function tour(server, page, show: (name: string) => Promise<unknown>) {
  const go = async (url: string, ready: string) => {
    await page.goto('about:blank');
    await page.goto(atSchool(url));
    await page.locator(ready).first().waitFor();
  };
  const inDialog = async (opener, name: string, ready = 'dialog[open]') => {
    await opener.click();
    await page.locator(ready).waitFor();
    await show(name);
    await page.keyboard.press('Escape');
  };
  const pagesOf = async (room, name: string, ready: string, roles = ['host', 'screen', 'watch', 'play']) => {
    for (const role of roles) {
      await go(room.link(role), role === 'play' ? 'gr-board' : ready);
      await show(`${name}-${role}`);
    }
  };
  const seatClass = async (room) => {
    const players = [];
    for (const _ of times(29, () => 0)) players.push(await room.join('play'));
    return players;
  };

  const ocean = await server.room({ game: 'ocean', mode: 'class', title: 'Class 3B' });
  let players = await seatClass(ocean);
  await pagesOf(ocean, 'arriving', 'gr-board', ['play', 'screen']);
  await cell(page, players[0].state.animals[2]).click();
  await show('why-screen');
  for (const [index, player] of players.slice(0, 14).entries()) {
    await ocean.send(STEP);
    await player.send(place(freeCells((await ocean.state()).state)[(index * 131 + 47) % 330]));
  }
  await pagesOf(ocean, 'ocean', 'gr-board', ['play', 'watch']);
  await pagesOf(ocean, 'ocean', 'gr-chart canvas', ['screen', 'host']);
  await cell(page, players[0].state.animals[2]).click();
  await says(page, 'Last epoch');
  await show('ocean-why');
  await inDialog(button(page, 'Share'), 'share');
  await inDialog(button(page, 'Settings'), 'settings');
  await inDialog(page.locator('.roster li button').first(), 'player-actions');

  await ocean.send({ type: 'start-activity', activity: 'rescue', seed: 4 });
  for (const [index, player] of players.entries()) {
    const own = await until(() => player.ownBoard);
    for (const spot of times(3, (nth) => freeCells(own.state)[(index * 37 + nth * 101) % 340]))
      await own.send(place(spot));
    if (index < 24) await own.send({ type: 'play', epochsPerSecond: 30 });
  }
  await until(() => players[0].wall?.tiles.filter(({ score }) => score !== null).length === 24);
  await pagesOf(ocean, 'rescue', '.wall li');
  await ocean.send({ type: 'spotlight', seat: players[0].wall.tiles[0].seat });
  await pagesOf(ocean, 'spotlight', '.spotlight', ['host', 'screen']);
  await ocean.send({ type: 'finish-activity' });
  await pagesOf(ocean, 'results', '.ranking', ['host', 'screen', 'play']);

  const target = players[0].state.animals[20];
  await ocean.send({ type: 'start-activity', activity: 'predict', animal: target.id });
  for (const [index, player] of players.entries()) {
    const jumps = [3, 3, 3, 2, 3, 1, 4][index % 7];
    const guess = {
      row: (target.row + target.dRow * jumps + 40) % 20,
      col: (target.col + target.dCol * jumps + 40) % 20,
    };
    await player.send({ type: 'guess', guess: index % 10 === 9 ? 'eaten' : guess });
  }
  await pagesOf(ocean, 'predict', 'gr-board', ['play']);
  await ocean.send({ type: 'finish-activity' });
  await pagesOf(ocean, 'reveal', '.ranking', ['screen']);
  await ocean.post('roster', { names: ['Ana Rossi', 'Bruno Lima'] });
  await ocean.put('lesson', lessonOf(...whoGetsEaten()));
  await ocean.send({ type: 'go-to-step', step: 1 });
  await pagesOf(ocean, 'lesson', '.lesson-prompt', ['screen', 'play', 'host']);
  await inDialog(button(page, 'Lesson'), 'lesson-editor', 'dialog ol');
  await inDialog(button(page, 'Marks'), 'marks', 'dialog table');
  await inDialog(button(page, 'Class list'), 'class-list');
  await inDialog(button(page, 'Change board'), 'change-board', 'dialog .game:has-text("Jewel")');
  players.forEach((player) => player.close());

  const jewels = await server.room({ game: 'jewels', mode: 'class', seed: 3 });
  players = await seatClass(jewels);
  const host = await jewels.join('host');
  for (const command of solve(host.state)) await host.send(command);
  for (const command of solve(host.state).slice(0, 30)) await host.send(command);
  await pagesOf(jewels, 'jewels', 'gr-chart canvas', ['host', 'screen']);
  await pagesOf(jewels, 'jewels', 'gr-board', ['watch', 'play']);
  await counts(page, 'Level', 2);
  await jewels.send({ type: 'configure', driving: 'voting' });
  await pagesOf(jewels, 'vote', '.tally', ['screen', 'play']);
  await jewels.send({ type: 'start-activity', activity: 'race', seed: 8 });
  for (const [index, player] of players.entries()) {
    const own = await until(() => player.ownBoard);
    if (index % 2 === 1) await own.send(move('south')).catch(() => {});
    for (const command of (solve(own.state) ?? []).slice(0, 58 - index * 2)) await own.send(command);
  }
  await pagesOf(jewels, 'race', '.wall li', ['screen', 'play']);
  await jewels.send({ type: 'finish-activity' });
  await jewels.send({ type: 'spotlight', seat: players[0].seat, replay: true });
  await pagesOf(jewels, 'replay', 'gr-counters', ['screen', 'host']);
  players.forEach((player) => player.close());

  await go(server.url, 'gr-picture');
  await show('home');
  await inDialog(button(page, 'Load or draw your own…').first(), 'ocean-editor', 'dialog gr-board');
  await inDialog(button(page, 'Load or draw your own…').last(), 'jewels-editor', 'dialog gr-board');
  await go(`${server.url}watch?room=${ocean.id}#renewed`, '.message button');
  await show('dead-link');
}
