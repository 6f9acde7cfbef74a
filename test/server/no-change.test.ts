import { expect, test } from 'vitest';
import { begin, FINISH, lessonOf, STEP } from '../support/api.ts';
import { testRoom } from '../support/server.ts';

test('a resend of a command that changed nothing does not undo what came after it', async () => {
  const room = await testRoom();
  const reset = { id: 'a', command: { type: 'reset' } };
  expect((await room.post('commands', reset)).body).toEqual({ seq: 0, unchanged: true });
  expect((await room.post('commands', { ...reset, laterIds: ['b'] })).body.unchanged).toBe(true);
  await room.post('commands', { id: 'b', command: STEP });
  expect((await room.post('commands', { ...reset, laterIds: ['b'] })).code).toBe('expired');
  expect((await room.state()).state.epoch).toBe(1);
});

test('showing a finale or old results again makes an entry, by which the pages play them again', async () => {
  const room = await testRoom({ game: 'jewels' });
  await room.send(begin('race'));
  const seq = await room.send(FINISH);
  const [{ activityId }] = (await room.get('activities')).body.activities;
  const [finale, results] = [
    { type: 'spotlight', seat: null },
    { type: 'show-activity', activityId },
  ];
  for (const [index, command] of [finale, finale, results, results].entries())
    expect(await room.send(command)).toBe(seq + index + 1);
});

test("a lesson's step cannot unlock a room that has a class list", async () => {
  const room = await testRoom();
  await room.post('roster', { names: ['Ana'] });
  await room.put('lesson', lessonOf({ settings: { locked: false, melt: 5 } }));
  await room.send({ type: 'go-to-step', step: 0 });
  expect((await room.post('seats', {}, room.keys.play)).code).toBe('locked');
});
