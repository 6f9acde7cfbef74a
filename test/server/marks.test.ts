// Every figure here was worked out by hand, from the puzzles in `support/class.ts`.
import { describe, expect, test } from 'vitest';
import { guardModel } from '../../shared/activities/guard/model.ts';
import { guardMark } from '../../shared/activities/guard/rules.ts';
import { activityOf, begin, freeCells, lessonOf, move, place } from '../support/api.ts';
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
import { SOLUTIONS, submit, USE } from '../support/code.ts';
import { outcome, until } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

async function classOf(...names) {
  const room = await testRoom(TWO_HUNTS);
  return [room, ...(await enrol(room, names))];
}

const solves = (...challenges) => challenges.map((challenge) => submit(challenge, SOLUTIONS[challenge]));

describe('a mark', () => {
  test('in Predict is for one round, while the score is the running total, also of who is absent', async () => {
    const [room, ana, bob] = await classOf('Ana', 'Bob', 'Cy');
    let id;
    for (const [anas, bobs] of [
      [RIGHT, RIGHT],
      [WRONG, RIGHT],
      [WRONG, []],
    ]) {
      await room.send({ type: 'reset' });
      id = await start(room, PREDICT);
      await ana.play(id, anas);
      await bob.play(id, bobs);
      await finish(room, id);
    }
    expect(await gradebookRows(room)).toEqual(['Ana,100,0,0,33,', 'Bob,100,100,,100,', 'Cy,,,,,']);
    expect(await resultsBy(room, id, 'rank', 'score', 'mark', 'onPodium')).toEqual([
      ['Bob', 1, 2, null, true],
      ['Ana', 2, 1, 0, true],
      ['Cy', 3, null, null, undefined],
    ]);
  });

  test('in Rescue runs from doing nothing to the computer’s try, by the best attempt', async () => {
    const [room, ...students] = await classOf('None', 'One', 'Both', 'Idle');
    const id = await start(room, RESCUE);
    for (const count of [0, 1, 2]) await students[count].play(id, saving(count));
    await students[2].play(id, { type: 'reset' }, saving(0));
    await finish(room, id);
    expect(await gradebookRows(room)).toEqual(['None,0,0,', 'One,50,50,', 'Both,100,100,', 'Idle,,,']);
  });

  test('in a Race is half for the jewels and half for the route', async () => {
    const [room, ...students] = await classOf('Straight', 'Detour', 'Red', 'Lost', 'Idle');
    const id = await start(room, RACE, TWO_JEWELS);
    for (const [index, route] of [STRAIGHT, DETOUR, RED_ONLY, [move('south')]].entries())
      await students[index].play(id, route);
    await finish(room, id);
    expect(await resultsBy(room, id, 'rank', 'mark')).toEqual([
      ['Straight', 1, 100],
      ['Detour', 2, 86],
      ['Red', 3, 45],
      ['Lost', 4, 0],
      ['Idle', 5, null],
    ]);
  });

  test('in Code is the share of the round that is solved, whenever that was', async () => {
    const [room, ana, bob, cy] = await classOf('Ana', 'Bob', 'Cy', 'Di');
    const first = await start(room, begin('code', { challenges: ['staircase', 'corridor', 'maze'] }));
    for (const student of [ana, cy]) await student.play(first, solves('staircase', 'corridor'));
    await bob.play(first, submit('staircase', [USE]));
    await finish(room, first);
    await room.join('play', { token: ana.token });
    const second = await start(room, begin('code', { challenges: ['staircase', 'corridor'] }));
    await bob.play(second, solves('corridor'));
    await finish(room, second);
    // Ana is there and has nothing left to solve. Cy has solved the same, but is absent.
    expect(await gradebookRows(room)).toEqual(['Ana,67,100,84,', 'Bob,0,50,25,', 'Cy,67,,67,', 'Di,,,,']);
    expect((await room.get('gradebook')).body.rows[1].solved).toEqual({ corridor: 1 });
  });

  test('a look at a solved challenge does not end being stuck', async () => {
    const [room, ana] = await classOf('Ana');
    const id = await start(room, begin('code'));
    const look = (challenge) => ({ type: 'open-challenge', challenge });
    await ana.play(id, solves('staircase'), submit('maze', [USE]), submit('maze', [USE, USE]));
    const player = await room.join('play', { token: ana.token });
    const { sinceMs } = player.access.progress;
    await ana.play(id, look('staircase'));
    await until(() => player.access.progress.on === 'staircase');
    expect(player.access.progress).toMatchObject({ fails: 2, sinceMs });
  });

  test('in Guard goes only to who has placed an iceberg, and not before the ocean has moved', async () => {
    const [room, ana, bob] = await classOf('Ana', 'Bob');
    const [player] = await Promise.all([ana, bob].map(({ token }) => room.join('play', { token })));
    for (const [epochsPerSecond, epochs, mark] of [
      [0.1, 0, null],
      [2, 1, 0],
    ]) {
      const id = await start(room, begin('guard', { seed: 1, epochsPerSecond }));
      await until(() => activityOf(player)?.id === id);
      await player.send(place(freeCells(player.state)[0]));
      await until(() => player.state.epoch >= epochs);
      await finish(room, id);
      expect(await resultsBy(room, id, 'mark', 'tookPart')).toEqual([
        ['Ana', mark, mark !== null],
        ['Bob', null, false],
      ]);
    }
    expect((await room.get('activities')).body.activities).toMatchObject([
      { counts: false },
      { counts: false },
    ]);
    expect(await gradebookRows(room)).toEqual(['Ana,,', 'Bob,,']);
  });

  test('in Guard is the saves out of the icebergs, and saves rank before survivors', () => {
    const [saver, lucky] = [
      { score: 0, saves: 7, attempts: 9 },
      { score: 3, saves: 0, attempts: 1 },
    ];
    const round: any = { epochs: 40, iceWait: 4, closing: null };
    expect([guardMark(round, saver), guardMark(round, lucky)]).toEqual([70, 0]);
    expect(guardModel.compare(saver, lucky)).toBeLessThan(0);
  });
});

test('the wall, the phone, the podium and the download agree, before and after the leader is removed', async () => {
  const [room, ...students] = await classOf('Ana', 'Bob', 'Cy', 'Di');
  const id = await start(room, RACE, TWO_JEWELS);
  for (const [index, route] of [STRAIGHT, DETOUR, DETOUR, RED_ONLY].entries())
    await students[index].play(id, route);
  const [host, screen] = [await room.join('host'), await room.join('screen')];
  const phone = await room.join('play', { token: students[1].token });
  async function agree(ranks, podium) {
    const bySeat = Object.fromEntries(
      students.flatMap(({ seat }, at) => (ranks[at] ? [[seat, ranks[at]]] : [])),
    );
    const ranksOn = ({ wall }) => Object.fromEntries(wall?.tiles.map(({ seat, rank }) => [seat, rank]) ?? []);
    await expect.poll(() => ranksOn(host), { timeout: 20_000 }).toEqual(bySeat);
    await until(() => phone.standing?.rank === ranks[1]);
    const rows = (await room.get('results.csv')).text
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(','));
    expect(
      Object.fromEntries(rows.flatMap(([seat, , rank]) => (rank ? [[seat, Number(rank)]] : []))),
    ).toEqual(bySeat);
    if (!podium) return;
    const shown = Object.fromEntries(podium.map((at) => [students[at].seat, ranks[at]]));
    for (const viewer of [screen, phone])
      await expect.poll(() => ranksOn(viewer), { timeout: 20_000 }).toEqual(shown);
  }
  await agree([1, 2, 2, 4], null);
  await room.send({ type: 'remove', seat: students[0].seat });
  await agree([null, 1, 1, 3], null);
  await finish(room, id);
  await agree([null, 1, 1, 3], [1, 2, 3]);
  await room.send({ type: 'readmit', seat: students[0].seat });
  await agree([1, 2, 2, 4], [0, 1, 2]);
  expect(await gradebookRows(room)).toEqual(['Ana,100,100,', 'Bob,86,86,', 'Cy,86,86,', 'Di,45,45,']);
});

describe('the grade book', () => {
  test('has an activity that is left out on the page, but neither in the averages nor in the download', async () => {
    const [room, ana] = await classOf({ name: 'Ana', id: 'S-1' });
    const rescue = await start(room, RESCUE);
    await ana.play(rescue, saving(1));
    await finish(room, rescue);
    await ana.play(await start(room, PREDICT, TWO_HUNTS), RIGHT);
    await room.send({ type: 'finish-activity' });
    expect(await gradebookRows(room)).toEqual(['Ana,50,100,75,S-1']);
    await room.send({ type: 'count-activity', activityId: rescue, counts: false });
    expect(await gradebookRows(room)).toEqual(['Ana,100,100,S-1']);
    expect((await room.get('gradebook')).body.rows).toMatchObject([
      { marks: { 0: 50, 1: 100 }, average: 100 },
    ]);
    expect((await ana.get('my-work')).body).toMatchObject({
      activities: [
        { mark: 50, counts: false },
        { mark: 100, counts: true },
      ],
      average: 100,
    });
    expect(await outcome(room.send({ type: 'count-activity', activityId: 'none', counts: true }))).toBe(
      'no-activity',
    );
    expect(
      await outcome(room.send({ type: 'count-activity', activityId: rescue, counts: true }, ana.token)),
    ).toBe('forbidden');
  });

  test('has its dates in the time zone that is asked for, and a title that stays text', async () => {
    const [room] = await classOf('Ana');
    await start(room, begin('code', { open: true, title: '=1+1, "loops"' }));
    const [{ startedAt }] = (await room.get('activities')).body.activities;
    for (const [zone, hours] of [
      ['Pacific/Kiritimati', 14],
      ['Pacific/Pago_Pago', -11],
    ] as const) {
      const day = new Date(startedAt + hours * 3_600_000).toISOString().slice(0, 10);
      expect((await room.get(`gradebook.csv?timeZone=${zone}`)).text).toBe(
        `name,"1 =1+1, ""loops"" ${day}",average,id\nAna,,,\n`,
      );
    }
    expect((await room.get('gradebook.csv?timeZone=Mars')).body.error.message).toMatch(/timeZone/);
  });

  test('lists a removed student or a stray seat only if they have a mark', async () => {
    const [room, ana, bob] = await classOf('Ana', 'Bob', 'Cy');
    await room.send({ type: 'configure', locked: false });
    const stray = playerAt(room, (await room.post('seats')).body);
    await room.post('seats');
    const id = await start(room, RESCUE);
    for (const each of [ana, stray]) await each.play(id, saving(2));
    for (const { seat } of [ana, bob]) await room.send({ type: 'remove', seat });
    await finish(room, id);
    const { rows } = (await room.get('gradebook')).body;
    expect(rows.map(({ name, average }) => [name, average])).toEqual([
      ['Ana', 100],
      ['Cy', null],
      [expect.any(String), 100],
    ]);
    expect(await gradebookRows(room)).toEqual(
      rows.map(({ name, average }) => `${name},${average ?? ''},${average ?? ''},`),
    );
  });

  test('gains no column when a clicker goes back and forth', async () => {
    const [room, ana] = await classOf('Ana');
    const { type: _, ...activity } = PREDICT;
    await room.put('lesson', lessonOf({ prompt: 'Guess', board: TWO_HUNTS, activity }, { prompt: 'Talk' }));
    await room.send({ type: 'go-to-step', step: 0 });
    await room.send(RIGHT, ana.token);
    for (const step of [1, 0, 1]) await room.send({ type: 'go-to-step', step, keepResults: true });
    expect((await room.get('activities')).body.activities).toHaveLength(1);
    expect(await gradebookRows(room)).toEqual(['Ana,100,100,']);
  });
});

describe('a stray seat that is merged into a student', () => {
  async function withStray() {
    const [room, ana, bob] = await classOf('Ana', 'Bob');
    await room.send({ type: 'configure', locked: false });
    const stray = playerAt(room, (await room.post('seats')).body);
    await room.send({ type: 'rename', seat: stray.seat, name: 'ana' });
    for (const [own, strays] of [
      [[], saving(1)],
      [saving(1), saving(2)],
      [saving(2), saving(0)],
    ]) {
      const id = await start(room, RESCUE);
      await ana.play(id, own);
      await stray.play(id, strays);
      await finish(room, id);
    }
    return { room, ana, bob, stray, merge: { type: 'merge-seat', seat: stray.seat, into: ana.seat } };
  }

  test('gives them its marks where they are better, and its devices, until that is undone', async () => {
    const { room, ana, stray, merge } = await withStray();
    const apart = await gradebookRows(room);
    expect(apart.map((row) => row.replace(/^[^,]*/, ''))).toEqual([',,50,100,75,', ',,,,,', ',50,100,0,50,']);
    await room.send(merge);
    expect(await gradebookRows(room)).toEqual(['Ana,50,100,100,83,', 'Bob,,,,,']);
    expect((await stray.get('my-work')).body.average).toBe(83);
    expect((await room.join('play', { token: stray.token })).seat).toBe(ana.seat);
    await room.send({ type: 'readmit', seat: stray.seat });
    expect(await gradebookRows(room)).toEqual(apart);
  });

  test('brings its programs along', async () => {
    const { room, ana, stray, merge } = await withStray();
    const first = await start(room, begin('code'));
    await stray.play(first, solves('maze'));
    await finish(room, first);
    await room.send(merge);
    expect((await room.get(`work/${ana.seat}?activity=${first}`)).body.work.maze.program).toEqual(
      SOLUTIONS.maze,
    );
    await start(room, begin('code'));
    const player = await room.join('play', { token: ana.token });
    expect(player.access.work.maze.program).toEqual(SOLUTIONS.maze);
  });

  test('leaves no marks for its programs behind when the merge is undone', async () => {
    const { room, ana, stray, merge } = await withStray();
    const first = await start(room, begin('code', { challenges: ['maze', 'lap'] }));
    await stray.play(first, solves('maze'));
    await ana.play(first, solves('lap'));
    await finish(room, first);
    await room.send(merge);
    expect((await room.get('gradebook')).body.rows[0].solved).toEqual({ maze: 3, lap: 3 });
    expect(Object.keys((await room.get(`work/${ana.seat}`)).body.work)).toEqual(['maze', 'lap']);
    const second = await start(room, begin('code', { challenges: ['maze'] }));
    await ana.play(second, { type: 'open-challenge', challenge: 'maze' });
    await room.send({ type: 'readmit', seat: stray.seat });
    await finish(room, second);
    expect(await resultsBy(room, second, 'mark')).toContainEqual(['Ana', null]);
  });

  test('during Predict earns its point for the student, and takes it away again', async () => {
    const { room, ana, stray, merge } = await withStray();
    const totalAfter = async (player, guess, command) => {
      await room.send({ type: 'reset' });
      const id = await start(room, PREDICT);
      await player.play(id, guess);
      if (command) await room.send(command);
      await finish(room, id);
      return (await resultsBy(room, id, 'score')).find(([name]) => name === 'Ana')[1];
    };
    expect(await totalAfter(stray, RIGHT, merge)).toBe(1);
    expect(await totalAfter(ana, RIGHT, undefined)).toBe(2);
    expect(await totalAfter(ana, WRONG, { type: 'readmit', seat: stray.seat })).toBe(1);
  });

  test('has to be a stray, and go to a student', async () => {
    const { room, ana, bob, stray, merge } = await withStray();
    const before = await gradebookRows(room);
    for (const wrong of [{ seat: bob.seat }, { into: stray.seat }, { into: 'nobody' }, { seat: ana.seat }])
      expect(await outcome(room.send({ ...merge, ...wrong })), JSON.stringify(wrong)).toMatch(
        /bad-command|no-such-seat/,
      );
    expect(await outcome(room.send(merge, stray.token))).toBe('forbidden');
    expect(await gradebookRows(room)).toEqual(before);
  });
});
