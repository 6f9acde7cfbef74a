import { expect, test } from 'vitest';
import { unpackReplay } from '../../shared/protocol/replay.ts';
import { activityOf, begin, FINISH, freeCells, place } from '../support/api.ts';
import { DETOUR, enrol, finish, RACE, RED_ONLY, start, STRAIGHT, TWO_JEWELS } from '../support/class.ts';
import { SOLUTIONS, submit } from '../support/code.ts';
import { longNames } from '../support/names.ts';
import { until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

async function taught() {
  const room = await testRoom(TWO_JEWELS);
  const students = await enrol(room, longNames(6));
  return { room, students, watched: (path: string) => room.get(path, room.keys.watch) };
}

test('a finale has the podium that the projector had, with no other score and no typed name', async () => {
  const { room, students, watched } = await taught();
  const screen = await room.join('screen');
  const id = await start(room, RACE);
  for (const [nth, moves] of [STRAIGHT, STRAIGHT, DETOUR, RED_ONLY, RED_ONLY].entries())
    await students[nth].play(id, moves);
  await finish(room, id);
  const wall = await until(() => screen.wall?.finished && screen.wall);
  await room.send(begin('guard'));

  const { body, text } = await watched(`finale?activity=${id}`);
  expect(body.wall).toEqual(wall);
  expect(body.wall.tiles.map(({ rank, score }) => [rank, score])).toEqual([
    [1, 5],
    [1, 5],
    [3, 7],
  ]);
  expect(body.activity.results).toEqual([]);
  expect(text).not.toContain('"mark"');
  for (const { name } of students) expect(text).not.toContain(name);

  await room.send({ type: 'remove', seat: students[0].seat });
  expect((await watched(`finale?activity=${id}`)).body.wall.tiles.map(({ seat }) => seat)).not.toContain(
    students[0].seat,
  );
});

test('that of a round on one board replays the whole round', async () => {
  const room = await testRoom();
  const player = await room.join('play');
  await room.send(begin('guard', { epochs: 30, epochsPerSecond: 30, seed: 1 }));
  await until(() => activityOf(player));
  await until(() => player.send(place(freeCells(player.state)[0])).catch(() => activityOf(player).results));
  await until(() => activityOf(player).results);
  const { replay, activity, seats } = (await room.get('finale', room.keys.watch)).body;
  expect(replay.start).toEqual(activity.opening);
  expect(unpackReplay(replay, seats).end).toEqual(activity.closing);
});

test('that of Code is the last one that the host ran, and never a student’s program', async () => {
  const { room, students, watched } = await taught();
  const id = await start(room, begin('code', { challenges: ['first-steps', 'staircase'] }));
  await students[0].play(id, submit('staircase', SOLUTIONS.staircase));
  for (const challenge of ['first-steps', 'staircase']) await room.send({ type: 'finale', challenge });
  await room.send({ type: 'show-program', seat: students[0].seat });
  await room.send(FINISH);
  await room.send(begin('code'));
  await room.send({ type: 'finale', challenge: 'maze' });
  const { showing } = (await watched(`finale?activity=${id}`)).body.activity;
  expect(showing).toMatchObject({ challenge: 'staircase', runs: [{ seat: students[0].seat, wins: true }] });
});

test('what runs, was cancelled, was homework or has been made up has none', async () => {
  const { room, watched } = await taught();
  const [played, madeUp] = [await start(room, RACE), await room.send(FINISH).then(() => start(room, RACE))];
  await finish(room, madeUp);
  await room.send({ type: 'reopen-activity', activityId: madeUp });
  await finish(room, madeUp);
  const homework = await start(room, begin('code', { open: true }));
  await finish(room, homework);
  const cancelled = await start(room, RACE);
  await room.send({ type: 'cancel-activity' });
  const running = await start(room, RACE);
  expect((await watched('finales')).body.finales).toEqual([
    { activityId: played, activity: 'race', startedAt: expect.any(Number) },
  ]);
  for (const id of [madeUp, homework, cancelled, running, 'nothing'])
    expect((await watched(`finale?activity=${id}`)).code).toBe('no-activity');
});
