import { describe, expect, test } from 'vitest';
import { activityOf, freeCells, move, place, STEP } from '../support/api.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

const RESET = { type: 'reset' };
const UNDO = { type: 'undo' };

async function playedTo(epoch: number, body = {}) {
  const room = await testRoom({ game: 'ocean', ...body });
  for (const _ of times(epoch, Number)) await room.send(STEP);
  return Object.assign(room, {
    board: async () => (await room.state()).state,
    runs: async () => (await room.get('runs', room.keys.watch)).body.runs,
  });
}

describe('earlier runs', () => {
  test('a second reset leaves the undo of the first, and is no run', async () => {
    const room = await playedTo(8, { mode: 'friends' });
    const [ann, bob] = [await room.join('play'), await room.join('play')];
    await Promise.all([ann.send(RESET), bob.send(RESET)]);
    expect(await room.runs()).toMatchObject([{ seq: 10, turn: 8 }]);
    await room.send(UNDO);
    expect((await room.board()).epoch).toBe(8);
    expect(await outcome(room.send(UNDO))).toBe('nothing-to-undo');
  });

  test('one that a rewind has left is listed, can be looked into, and can be gone back to', async () => {
    const room = await playedTo(8);
    const last = await room.board();
    await room.send({ type: 'rewind', to: 4 });
    await room.send({ type: 'rewind', to: 3 });
    expect(await room.runs()).toMatchObject([{ seq: 8, turn: 8 }]);
    expect((await room.state('?turn=6&run=8')).seq).toBe(6);
    expect((await room.get('state?turn=6')).code).toBe('no-such-entry');
    await room.send({ type: 'rewind', to: 8 });
    expect(await room.board()).toEqual(last);
  });

  test('an undo after a freeze is not itself undone', async () => {
    const room = await playedTo(3);
    for (const command of [RESET, { type: 'freeze', frozen: true }, UNDO]) await room.send(command);
    expect(await outcome(room.send(UNDO))).toBe('nothing-to-undo');
  });

  test('a clearing is undone, also after a second one', async () => {
    const room = await playedTo(2);
    await room.send(place(freeCells(await room.board())[0]));
    const before = await room.board();
    for (const _ of times(2, Number)) await room.send({ type: 'clear' });
    await room.send(UNDO);
    expect(await room.board()).toEqual(before);
  });

  test('a retry is undone by the one who made it, until somebody drives on', async () => {
    const room = await playedTo(0, { game: 'jewels' });
    const [ann, bob] = [await room.join('play'), await room.join('play')];
    await ann.send(move('east'));
    const before = await room.board();
    await ann.send({ type: 'retry' });
    expect(await outcome(bob.send(UNDO))).toBe('forbidden');
    await ann.send(UNDO);
    expect(await room.board()).toEqual(before);

    for (const _ of times(2, Number)) await ann.send({ type: 'retry' });
    await bob.send(move('south'));
    expect(await outcome(ann.send(UNDO))).toBe('forbidden');
    await room.send(UNDO);
    expect(await room.board()).toEqual(before);
  });
});

test('each row of the history is the board that the timeline shows for its epoch', async () => {
  const room = await playedTo(0);
  await room.send({ type: 'configure', melt: 2 });
  const placeOne = async () => room.send(place(freeCells(await room.board())[0]));
  for (const step of [
    'place',
    STEP,
    'place',
    'place',
    STEP,
    { type: 'reset', keepObstacles: true },
    STEP,
    'place',
    STEP,
    STEP,
    { type: 'clear' },
    STEP,
    'place',
  ])
    await (step === 'place' ? placeOne() : room.send(step));
  const { rows } = (await room.get('history')).body;
  const shown = await Promise.all(
    rows.map(async ([turn]) => (await room.state(`?turn=${turn}`)).state.obstacles.length),
  );
  expect(new Set(shown).size).toBeGreaterThan(2);
  expect(rows.map((row) => row[3])).toEqual(shown);
  expect((await room.get('history.csv?separator=semicolon')).text).toContain(`\n${rows.at(-1).join(';')}\n`);
});

describe('a freeze', () => {
  const freeze = (frozen: boolean) => ({ type: 'freeze', frozen });

  test("stops an activity's timer, which then has the time left that it had", async () => {
    const room = await testRoom();
    const host = await room.join('host');
    await host.send(freeze(true));
    await host.send({ type: 'start-activity', activity: 'predict', seconds: 1 });
    const { endsAt } = activityOf(host);
    await until(() => host.serverTime > endsAt + 600);
    await host.send(freeze(true));
    expect((await room.get('results')).body.finished).toBe(false);
    const thawedAfter = host.serverTime;
    await host.send(freeze(false));
    expect(activityOf(host).endsAt).toBeGreaterThan(thawedAfter + 900);
    await until(() => activityOf(host).results);
  });

  test("stops a driver's turn", async () => {
    const room = await testRoom({ game: 'jewels', mode: 'class' });
    const [host] = [await room.join('host'), await room.join('play')];
    const { endsAt } = (await until(() => host.room.driver)).stint;
    await host.send(freeze(true));
    await until(() => host.serverTime > host.room.frozenAt + 300);
    await host.send(freeze(false));
    expect(host.room.driver.stint.endsAt).toBeGreaterThan(endsAt + 290);
  });
});

test('the replay of a Race that was not finished is the attempt with the best bag', async () => {
  const room = await testRoom({ game: 'jewels', scenario: 'Size 5\nRed (0, 2)\nRed (2, 2)\nTree (1, 3)' });
  const player = await room.join('play');
  await room.send({ type: 'start-activity', activity: 'race', from: 'present' });
  const own = await until(() => player.ownBoard);
  for (const command of [move('east'), { type: 'use' }, RESET, move('south')]) await own.send(command);
  await room.send({ type: 'finish-activity' });
  expect((await room.get(`boards/${player.seat}`)).body.deltas.map(({ did }) => did)).toEqual([
    'east',
    'use',
  ]);
});

test('the seed of a random board and of a puzzle is told, and repeats it', async () => {
  const room = await testRoom({ game: 'ocean', preset: 'random' });
  const host = await room.join('host');
  const again = await room.server.room({ game: 'ocean', preset: 'random', seed: host.room.seed });
  expect((await again.state()).state).toEqual(host.state);

  const start = { type: 'start-activity', activity: 'rescue', epochs: 5, obstacles: 1 };
  await host.send(start);
  const { puzzle, seed } = activityOf(host);
  await host.send({ type: 'finish-activity' });
  await host.send({ ...start, seed });
  expect(activityOf(host).puzzle).toEqual(puzzle);
});

test('a new room warns of a line that was not understood', async () => {
  const { warnings } = await testRoom({ game: 'jewels', scenario: 'ME JR\n-- --\nFuel 9' });
  expect(warnings).toMatchObject([
    { code: 'unread-line', line: 3, message: expect.stringContaining('Fuel 9') },
  ]);
});
