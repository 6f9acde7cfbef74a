import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SqliteFile } from '../../server/store/sqlite-file.ts';
import { activityOf, STEP } from '../support/api.ts';
import { IS_LONG } from '../support/extent.ts';
import { largeOcean } from '../support/heavy.ts';
import { serverProcess } from '../support/processes.ts';
import { outcome, times, until } from '../support/scope.ts';

/** A Rescue whose server was killed when some boards were sealed, and the room's own entry was not yet made. */
async function killedWhileFinishing() {
  const server = await serverProcess();
  const room = await server.room({ game: 'ocean', scenario: largeOcean(500) });
  const seats = await Promise.all(times(60, async () => (await room.post('seats')).body));
  await room.send({
    type: 'start-activity',
    activity: 'rescue',
    from: 'present',
    obstacles: 1,
    epochs: 100,
    seconds: 3600,
  });
  // Only those who take part have a score.
  await Promise.all(seats.map(({ token }) => room.post('commands', { board: 'own', command: STEP }, token)));
  const { socket, first } = room.socket(seats[0].token);
  await first('own');
  const killed = new Promise((resolve) =>
    socket.on('own-delta', (_id, _seq, deltas) => deltas.at(-1).type === 'sealed' && resolve(server.kill())),
  );
  await Promise.all([outcome(room.send({ type: 'finish-activity' })), killed]);

  const file = new SqliteFile(join(server.data, 'gridroom.db'));
  expect(file.value(`select count(*) from entries where delta like '{"type":"activity-finished"%'`)).toBe(0);
  await file.db.destroy();
  await server.start();
  return room;
}

test('a finish that a crash cut short is completed as soon as someone watches', async () => {
  const room = await killedWhileFinishing();
  const screen = await room.join('screen');
  await until(() => activityOf(screen).results, 60_000);
  const { results } = (await room.get('results')).body;
  expect(results.map(({ score }) => score)).toEqual(times(60, () => activityOf(screen).survivors.nothing));
});

test.runIf(IS_LONG)('or by the first request, if nobody does', async () => {
  const room = await killedWhileFinishing();
  expect((await room.get('results')).body).toMatchObject({ finished: true, results: { length: 60 } });
});
