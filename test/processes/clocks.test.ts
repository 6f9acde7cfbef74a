import { expect, test } from 'vitest';
import { activityOf, move, STEP } from '../support/api.ts';
import { HOUR_MS, settableClock } from '../support/clock.ts';
import { serverProcess } from '../support/processes.ts';
import { outcome, until } from '../support/scope.ts';

async function withClock(body: object) {
  const clock = settableClock();
  const server = await serverProcess([], { nodeFlags: clock.nodeFlags });
  return { clock, server, room: await server.room(body) };
}

test("when the server's clock is set back, auto-play, a vote and a timer go on", async () => {
  const { clock, server, room: playing } = await withClock({ game: 'ocean' });
  const [voting, timed] = [await server.room({ game: 'jewels' }), await server.room()];
  const [watcher, voter, waiter] = [
    await playing.join('watch'),
    await voting.join('play'),
    await timed.join('watch'),
  ];
  await playing.send({ type: 'play', epochsPerSecond: 10 });
  await voting.send({ type: 'configure', driving: 'voting' });
  await voter.send(move('east'));
  await timed.send({ type: 'start-activity', activity: 'predict', seconds: 3 });
  clock.shift(-HOUR_MS);
  const { epoch } = (await playing.state()).state;
  await until(() => watcher.state.epoch > epoch + 5 && voter.state.turn === 1 && activityOf(waiter)?.results);
});

test('a room plays on after a restart with a clock that is behind its last entry', async () => {
  const { clock, server, room } = await withClock({ game: 'ocean' });
  await room.send({ type: 'play', epochsPerSecond: 10 });
  await server.kill();
  clock.shift(-HOUR_MS);
  await server.start();
  const host = await room.join('host');
  await until(() => host.state.epoch > 5);
  expect(await outcome(host.send(STEP))).toBe('accepted');
  // A program without a socket knows only the machine's clock.
  const deadline = Date.now() - HOUR_MS + 10_000;
  expect((await room.post('commands', { command: STEP, deadline })).status).toBe(200);
});

test("when the server's clock is set forward, a timer keeps its time and commands do not expire", async () => {
  const { clock, room } = await withClock({ game: 'ocean' });
  const player = await room.join('play');
  await room.send({ type: 'start-activity', activity: 'predict', seconds: 120 });
  clock.shift(HOUR_MS);
  expect(await outcome(player.send({ type: 'guess', guess: 'eaten' }))).toBe('accepted');
  expect((await room.get('results')).body.finished).toBe(false);
  const latecomer = await room.join('watch');
  expect(activityOf(latecomer).endsAt - latecomer.serverTime).toBeGreaterThan(60_000);
});

test('a room that has slept catches up, so that neither a later timer nor retention takes it for old', async () => {
  const clock = settableClock();
  const server = await serverProcess(['--retention-days', '7'], { nodeFlags: clock.nodeFlags });
  const [watched, unwatched] = [await server.room(), await server.room()];
  const host = await watched.join('host');
  await unwatched.send(STEP);
  clock.shift(8 * 24 * HOUR_MS);
  await until(() => host.serverTime > Date.now() + HOUR_MS);
  const predict = { type: 'start-activity', activity: 'predict', seconds: 600 };
  await host.send(predict);
  await unwatched.send(predict);
  await server.kill();
  await server.start();
  for (const room of [watched, unwatched]) expect((await room.get('results')).body.finished).toBe(false);
});
