// An exhibit's month on the server, and an hour of its projector's page.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { activityOf, freeCells, place } from '../support/api.ts';
import { launch } from '../support/browser.ts';
import { settableClock, skip } from '../support/clock.ts';
import { EXHIBIT, playRound } from '../support/exhibit.ts';
import { serverProcess } from '../support/processes.ts';
import { cleanUpAll, outcome, tempFolder, times, until } from '../support/scope.ts';
import { table } from './figures.ts';

/** The month runs in a process of its own, whose timers are simulated and whose heap holds nothing else. */
export async function month() {
  const days = process.env.DAYS ?? '30';
  const child = fork(join(import.meta.dirname, 'exhibit-month.ts'), [tempFolder(), days], {
    execArgv: [...process.execArgv, '--expose-gc'],
  });
  const [rows] = await once(child, 'message');
  const columns = [
    'Day',
    'Visitors',
    'Rounds',
    'Entries made',
    'Store, MB',
    'Heap, MB',
    'Greeting, KB',
    'Most seats',
  ];
  table('An exhibit, with ten-hour days of 500 visitors', columns, rows);
  await cleanUpAll();
}

/** The real page and server. The ocean plays 15 times as fast as usual, and no wait of the programme is waited out. */
export async function projector() {
  const minutes = Number(process.env.MINUTES ?? 60);
  const clock = settableClock();
  const room = await (await serverProcess([], { nodeFlags: clock.nodeFlags })).room(EXHIBIT);
  const [page, viewer] = [await (await launch()).visit(room.link('screen')), await room.join('screen')];
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable');
  await room.send({ type: 'configure', epochsPerSecond: 30 });
  const [began, rows] = [performance.now(), []];
  for (let round = 0; rows.length <= 6; round++) {
    await until(() => !activityOf(viewer) && viewer.state.epoch >= 60, 120_000);
    if (performance.now() - began >= (rows.length * minutes * 60_000) / 6 && round > 0) {
      await devTools.send('HeapProfiler.collectGarbage');
      const { metrics } = await devTools.send('Performance.getMetrics');
      const figure = (wanted: string) => metrics.find(({ name }) => name === wanted).value;
      const minute = Math.round((performance.now() - began) / 60_000);
      rows.push([
        `${minute}`,
        `${round}`,
        figure('JSHeapUsedSize') / 1e6,
        figure('Nodes'),
        figure('JSEventListeners'),
      ]);
    }
    const visitors = await Promise.all(times(1 + (round % 12), () => room.join('play')));
    await Promise.all(
      visitors.map((each, nth) => outcome(each.send(place(freeCells(viewer.state)[nth * 7])))),
    );
    await until(() => viewer.room.nextAt);
    await skip(clock, viewer, 20_000);
    await until(() => activityOf(viewer));
    await playRound(clock, viewer, visitors);
    for (const visitor of visitors) visitor.close();
    await until(() => viewer.room.nextAt && viewer.presence.players === 0);
    await page.locator('.next-up').waitFor();
    await skip(clock, viewer, 12_000);
  }
  table('An exhibit’s page, at high speed', ['Minute', 'Rounds', 'Heap, MB', 'Nodes', 'Listeners'], rows);
  await cleanUpAll();
}
