import { describe, expect, test } from 'vitest';
import { begin, roomAt, STEP } from '../support/api.ts';
import {
  DETOUR,
  enrol,
  finish,
  gradebookRows,
  playerAt,
  PREDICT,
  RACE,
  RED_ONLY,
  RESCUE,
  resultsBy,
  RIGHT,
  saving,
  start,
  STRAIGHT,
  TWO_HUNTS,
  TWO_JEWELS,
  WRONG,
} from '../support/class.ts';
import { SOLUTIONS, submit } from '../support/code.ts';
import { outcome, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const CODE = begin('code', { challenges: ['staircase', 'maze'] });
const solves = (...challenges) => challenges.map((challenge) => submit(challenge, SOLUTIONS[challenge]));
const reopen = (activityId, more = {}) => ({ type: 'reopen-activity', activityId, ...more });

/** Each kind with its board, a lesser attempt and its mark, and an attempt that earns 100. */
const KINDS = {
  rescue: [RESCUE, TWO_HUNTS, saving(1), 50, saving(2)],
  race: [RACE, TWO_JEWELS, DETOUR, 86, STRAIGHT],
  predict: [PREDICT, TWO_HUNTS, [WRONG], 0, [RIGHT]],
  code: [CODE, TWO_HUNTS, solves('maze'), 50, solves('maze', 'staircase')],
} as const;

/** Ana has played an activity, and Bob and Cy have missed it. */
async function missed(kind: string) {
  const [command, board, lesser, mark, best] = KINDS[kind];
  const room = await testRoom(board);
  const [ana, bob, cy] = await enrol(room, ['Ana', 'Bob', 'Cy']);
  const id = await start(room, command);
  await ana.play(id, lesser);
  await finish(room, id);
  return { room, id, ana, bob, cy, mark, best };
}

describe.for(Object.keys(KINDS))('a make-up of %s', (kind) => {
  test('is the same puzzle a week later, beside a frozen lesson on another board, and fills the empty cell', async () => {
    const { room: first, id, mark, best, ...students } = await missed(kind);
    await first.put('board', kind === 'race' ? { game: 'ocean' } : { game: 'jewels' });
    await first.send(reopen(id));
    await first.server.close();

    const room = roomAt((await testServer({ data: first.server.data })).url, first);
    const [ana, bob] = [playerAt(room, students.ana), playerAt(room, students.bob)];
    const lesson = await start(room, begin('race', { seed: 1 }));
    await room.send({ type: 'freeze', frozen: true });
    const { state } = await room.state();
    expect((await bob.get('my-work')).body.activities).toMatchObject([
      { activityId: id, open: true, mark: null },
    ]);
    expect((await ana.get('my-work')).body.activities).toMatchObject([{ open: false, mark }]);
    expect(await outcome(ana.play(id, best))).toBe('no-activity');
    await bob.play(id, best);
    const filled = [`Ana,${mark},${mark},`, 'Bob,100,100,', 'Cy,,,'];
    expect(await gradebookRows(room)).toEqual(filled);
    await finish(room, id);
    expect(await gradebookRows(room)).toEqual(filled);
    const screen = await room.join('screen');
    expect([screen.room.onScreen, screen.state]).toEqual([lesson, state]);
    expect(await outcome(bob.play(id, best))).toBe('no-activity');
  });

  test('can be for one student who has a mark, again and again, and leaves the earlier marks if it is cancelled', async () => {
    const { room, id, ana, bob, mark, best } = await missed(kind);
    const again = kind === 'rescue' || kind === 'race' ? [{ type: 'reset' }, ...best] : best;
    await room.send(reopen(id, { seats: [bob.seat] }));
    await bob.play(id, best);
    await room.send({ type: 'cancel-activity', activityId: id });
    expect(await gradebookRows(room)).toEqual([`Ana,${mark},${mark},`, 'Bob,,,', 'Cy,,,']);
    await room.send(reopen(id, { seats: [ana.seat] }));
    expect(await outcome(bob.play(id, best))).toBe('no-activity');
    await ana.play(id, again);
    await finish(room, id);
    expect(await gradebookRows(room)).toEqual(['Ana,100,100,', 'Bob,,,', 'Cy,,,']);
  });
});

test('a student cannot find the answer to Predict by trying, and its make-up adds up as the round did', async () => {
  const { room, id, bob } = await missed('predict');
  await room.send(reopen(id));
  const told = [];
  for (const guess of [WRONG, RIGHT]) {
    await bob.play(id, guess);
    told.push([(await bob.get('my-work')).text, (await bob.get(`results?activity=${id}`)).text]);
  }
  expect(told[1]).toEqual(told[0]);
  expect((await room.join('play', { token: bob.token })).room.activities[id]).toMatchObject({
    reveal: null,
    earlierReveal: null,
  });
  await finish(room, id);
  expect((await resultsBy(room, id, 'score', 'mark')).slice(0, 2)).toEqual([
    ['Bob', 1, 100],
    ['Ana', 0, 0],
  ]);
});

test('a student who joins the class later can make it up too', async () => {
  const { room, id, best } = await missed('race');
  await room.send(reopen(id));
  const [di] = await enrol(room, ['Di']);
  await di.play(id, best);
  expect((await gradebookRows(room)).at(-1)).toBe('Di,100,100,');
});

test('what cannot be made up is refused with its cause', async () => {
  const { room, id, ana } = await missed('rescue');
  const guard = await start(room, begin('guard', { seed: 1, epochsPerSecond: 0.1 }));
  const cause = async (command, key?) => (await room.post('commands', { command }, key)).body.error?.message;
  expect(await cause(reopen(guard))).toMatch(/still open/);
  await finish(room, guard);
  const { seq } = await room.state();
  expect(await cause(reopen(guard))).toMatch(/cannot be made up/);
  expect(await cause(reopen('none'))).toMatch(/no finished activity "none"/);
  expect(await cause(reopen(id, { seats: ['nobody'] }))).toMatch(/"nobody"/);
  expect(await cause(reopen(id, { title: 'x'.repeat(500) }))).toMatch(/title/);
  expect(await outcome(room.send(reopen(id), ana.token))).toBe('forbidden');
  expect((await room.state()).seq).toBe(seq);
});

describe('work after it was due', () => {
  test('is taken and flagged, if it earns or changes a mark', async () => {
    const room = await testRoom(TWO_JEWELS);
    const [ana, bob, cy] = await enrol(room, ['Ana', 'Bob', 'Cy']);
    const id = await start(room, { ...RACE, open: true, due: Date.now() + 86_400_000 });
    for (const student of [ana, bob]) await student.play(id, RED_ONLY);
    await finish(room, id);
    await room.send(reopen(id, { seats: 'all', due: Date.now() - 1 }));
    await ana.play(id, { type: 'reset' }, RED_ONLY);
    await bob.play(id, { type: 'reset' }, STRAIGHT);
    await cy.play(id, DETOUR);
    await finish(room, id);
    expect(await resultsBy(room, id, 'mark', 'late')).toEqual([
      ['Bob', 100, true],
      ['Cy', 86, true],
      ['Ana', 45, undefined],
    ]);
    expect((await bob.get('my-work')).body.activities).toMatchObject([{ mark: 100, late: true }]);
    expect((await room.get('gradebook')).body.rows.map(({ late }) => late)).toEqual([undefined, [0], [0]]);
  });
});

test('a Rescue left open runs by itself for a student, with no host there', async () => {
  const room = await testRoom(TWO_HUNTS);
  const [ana] = await enrol(room, ['Ana']);
  const id = await start(room, { ...RESCUE, open: true });
  const board = (await room.join('play', { token: ana.token })).ownBoards.get(id);
  for (const command of saving(2).filter((each) => each !== STEP)) await board.send(command);
  await board.send({ type: 'play', epochsPerSecond: 20 });
  await until(() => board.state.epoch === 2);
  expect((await ana.get('my-work')).body).toMatchObject({
    activities: [{ open: true, mark: 100 }],
    average: 100,
  });
});

test('what was done in a cancelled make-up does not come back with the next, and nor does its title', async () => {
  const { room, id, ana, bob } = await missed('predict');
  const before = (await room.get('gradebook.csv')).text;
  await room.send(reopen(id, { seats: 'all', title: 'By mistake' }));
  for (const student of [ana, bob]) await student.play(id, RIGHT);
  await room.send({ type: 'cancel-activity', activityId: id });
  await room.send(reopen(id, { seats: 'all' }));
  await finish(room, id);
  expect((await room.get('gradebook.csv')).text).toBe(before);
});

test('a mark that has been made up outlasts a merge with a lesser one', async () => {
  const room = await testRoom(TWO_JEWELS);
  const stray = playerAt(room, (await room.post('seats')).body);
  const [bob] = await enrol(room, ['Bob']);
  const id = await start(room, RACE);
  await stray.play(id, RED_ONLY);
  await finish(room, id);
  await room.send(reopen(id));
  await bob.play(id, STRAIGHT);
  await room.send({ type: 'merge-seat', seat: stray.seat, into: bob.seat });
  await finish(room, id);
  expect(await gradebookRows(room)).toEqual(['Bob,100,100,']);
});

test('ice that is placed after the due date is late, also if only the end runs it', async () => {
  const { room, id, ana } = await missed('rescue');
  await room.send(reopen(id, { seats: 'all', due: 1 }));
  await ana.play(id, { type: 'reset' }, saving(2).slice(0, 2));
  await finish(room, id);
  expect((await resultsBy(room, id, 'mark', 'late'))[0]).toEqual(['Ana', 100, true]);
});

test('open work has a podium only while it is on the projector', async () => {
  const { room, id, bob, cy, best } = await missed('race');
  await room.send(reopen(id));
  await bob.play(id, best);
  await finish(room, id);
  const namesForCy = async () =>
    (await cy.get(`results?activity=${id}`)).body.results.map(({ name }) => name);
  expect(await namesForCy()).toEqual(['Cy']);
  await room.send({ type: 'show-activity', activityId: id });
  expect(await namesForCy()).toEqual(['Bob', 'Ana', 'Cy']);
});

describe('what a student has solved elsewhere', () => {
  test('counts in homework only if that was before it began, whether or not they have touched it', async () => {
    const room = await testRoom();
    const [ana, bob] = await enrol(room, ['Ana', 'Bob']);
    const homework = await start(room, { ...CODE, open: true, due: 1 });
    await ana.play(homework, solves('staircase'));
    const lesson = await start(room, CODE);
    for (const student of [ana, bob]) await student.play(lesson, solves('maze', 'staircase'));
    await finish(room, lesson);
    await bob.get('my-work');
    expect(await gradebookRows(room)).toEqual(['Ana,50,100,75,', 'Bob,,100,100,']);
    await bob.play(homework, solves('maze'));
    expect((await resultsBy(room, homework, 'mark', 'late'))[1]).toEqual(['Bob', 50, true]);
  });

  test('earns its mark for good once they have been there', async () => {
    const { room: first, ana } = await missed('code');
    const id = await start(first, begin('code', { challenges: ['maze'] }));
    (await first.join('play', { token: ana.token })).close();
    await first.server.close();
    const room = roomAt((await testServer({ data: first.server.data })).url, first);
    await finish(room, id);
    expect((await gradebookRows(room))[0]).toBe('Ana,50,100,75,');
  });
});

test('trying again never lowers a mark', async () => {
  const { room, id, bob } = await missed('predict');
  for (const guess of [RIGHT, WRONG]) {
    await room.send(reopen(id, { seats: [bob.seat] }));
    await bob.play(id, guess);
    await finish(room, id);
  }
  expect((await gradebookRows(room))[1]).toBe('Bob,100,100,');
});
