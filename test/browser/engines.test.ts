import { expect, test } from 'vitest';
import { activityOf, freeCells, STEP } from '../support/api.ts';
import { ENGINES, personAt } from '../support/engines.ts';
import { IS_LONG } from '../support/extent.ts';
import { sharedServer } from '../support/processes.ts';
import { until } from '../support/scope.ts';

const cellAt = ({ row, col }) => `[data-row="${row}"][data-col="${col}"]`;

for (const [name, { isThere, open }] of Object.entries(ENGINES)) {
  // Every other browser test runs in Chromium.
  test.runIf(isThere && (IS_LONG || name !== 'Chromium'))(
    `in ${name}, a student joins, plays both games and takes part in Rescue`,
    async () => {
      const server = await sharedServer();
      const ocean = await server.room({ game: 'ocean', preset: 'tiny', mode: 'friends' });
      const window = await open();
      const student = personAt(window);
      await window.open(server.url);
      await student.clicks('#code');
      await window.type(ocean.code.toLowerCase());
      await student.clicks('button', 'Join');
      await student.seesFigures();
      await student.clicks(cellAt({ row: 4, col: 2 }));
      const host = await ocean.join('host');
      await until(() => host.state.obstacles.length === 1);
      await student.clicks('.me');
      await student.clicks('dialog input');
      await window.type('x');
      await student.clicks('dialog form button');
      await student.sees('Koalax');

      await ocean.send(STEP);
      await ocean.send({ type: 'start-activity', activity: 'rescue', from: 'present', epochs: 2 });
      await student.sees('Obstacles: 0 of 3');
      await student.clicks(cellAt(freeCells((await until(() => activityOf(host))).puzzle)[1]));
      await student.sees('Obstacles: 1 of 3');
      await student.clicks('button', 'Run');
      await student.sees('Your best:');
      await ocean.send({ type: 'finish-activity' });
      await student.sees('Rescue · Sea lions:');

      const jewels = await server.room({ game: 'jewels' });
      const watcher = await jewels.join('watch');
      await window.open(jewels.links.play);
      await student.seesFigures();
      await student.clicks('button.east');
      await window.type('sg');
      await until(() => watcher.state.bag.value === 10);
      expect(watcher.state.robot).toEqual({ row: 1, col: 1 });
    },
  );
}
