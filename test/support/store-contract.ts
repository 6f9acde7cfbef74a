import { expect, test } from 'vitest';
import { later, times } from './scope.ts';

const ALL = { from: 0, to: 1000 };
const entry = (log, seq, more = {}) => ({
  log,
  seq,
  time: 1_800_000_000_000 + seq,
  author: 'host',
  command_id: null,
  command: null,
  delta: `{"n":${seq}}`,
  turn: seq,
  rewind_to: null,
  measures: null,
  ...more,
});
const creation = (log, secrets = {}, parent = null) => ({
  log,
  creates: { parent },
  entries: [entry(log, 0)],
  secrets,
});
const append = (store, log, entries, secrets = {}) => store.append({ log, entries, secrets });

/** What every store must do. `prepare` gives the way to open one store, again and again. */
export function storeContract(prepare) {
  async function withRoom() {
    const store = await (await prepare())();
    later(() => store.close());
    await store.append(creation('r', { code: 'AAA', 'name:a': 'Attività 🐋' }));
    return store;
  }

  test('of appends at one seq exactly one wins, and a loser writes nothing', async () => {
    const store = await withRoom();
    const racing = times(8, (index) =>
      append(store, 'r', [entry('r', 1, { author: `${index}` }), entry('r', 2)], { [`by:${index}`]: 'x' }),
    );
    const [other, ...won] = await Promise.all([store.append(creation('other')), ...racing]);
    const winner = won.indexOf(true);
    expect([other, won.filter(Boolean).length]).toEqual([true, 1]);
    expect((await store.entries('r', ALL, 10))[1]).toEqual({
      seq: 1,
      time: 1_800_000_000_001,
      author: `${winner}`,
      delta: '{"n":1}',
    });
    expect(new Set((await store.secrets('r')).keys())).toEqual(new Set([`by:${winner}`, 'code', 'name:a']));
  });

  test("of many rooms' appends at once, one that is late, repeats an id or cannot be stored fails no other", async () => {
    const store = await withRoom();
    const logs = times(12, (index) => `room${index}`);
    for (const log of logs) await store.append(creation(log));
    const next = (log, seq, more = {}) =>
      store.append({ log, after: entry(log, seq - 1).time, entries: [entry(log, seq, more)], secrets: {} });
    await next('room3', 1, { command_id: 'id', author: 'first' });
    const faults = [
      () => next('room3', 1),
      () => next('room3', 2, { command_id: 'id', author: 'first' }),
      () => next('room3', 2, { author: null }),
      () => next('room3', 2, { delta: 'a\0b' }),
      () => next('gone', 1),
    ];
    const others = logs.filter((log) => log !== 'room3');
    for (const [round, fault] of faults.entries()) {
      const appends = others.map((log) => next(log, round + 1));
      expect(await fault().catch(() => false), String(fault)).toBe(false);
      expect(await Promise.all(appends), String(fault)).toEqual(others.map(() => true));
    }
    const heads = await store.heads(logs);
    expect(logs.map((log) => heads.get(log).seq)).toEqual(
      logs.map((log) => (log === 'room3' ? 1 : faults.length)),
    );
  });

  test('reads that are made at once each get their own rows', async () => {
    const store = await withRoom();
    const logs = times(20, (index) => `room${index}`);
    for (const [index, log] of logs.entries()) {
      await store.append(creation(log));
      await append(
        store,
        log,
        times(index + 1, (seq) => entry(log, seq + 1, { author: log, command_id: `${seq + 1}` })),
      );
    }
    const pages = await Promise.all(
      logs.map((log) => store.page(log, { from: 2, to: 99 }, { entries: 9, bytes: 999 })),
    );
    expect(pages.map(({ entries }) => entries.map(({ author, seq }) => author + seq))).toEqual(
      logs.map((log, index) => times(Math.min(index, 9), (seq) => log + (seq + 2))),
    );
    const found = await Promise.all(logs.map((log) => store.answered(log, [{ author: log, id: '10' }])));
    expect(found.map((rows) => rows.map(({ author }) => author))).toEqual(
      logs.map((log, index) => (index < 9 ? [] : [log])),
    );
  });

  test('the store itself refuses a gap, whoever writes it', async () => {
    const store = await withRoom();
    expect(await append(store, 'r', [entry('r', 2)], { lost: 'x' })).toBe(false);
    expect(await append(store, 'r', [entry('r', 1), entry('r', 3)])).toBe(false);
    await expect(store.db.insertInto('entries').values(entry('r', 5)).execute()).rejects.toThrow(
      'is missing',
    );
    expect(await store.entries('r', ALL, 10)).toHaveLength(1);
    expect((await store.secrets('r')).has('lost')).toBe(false);
  });

  test('a snapshot of an entry that the store does not have is not kept', async () => {
    const store = await withRoom();
    await store.saveSnapshot('r', entry('r', 1), 'lost');
    await store.saveSnapshot('r', { seq: 0, time: 1 }, 'replaced');
    expect(await store.snapshot('r', 9)).toBeUndefined();
  });

  test('large entries are read a few at a time, and whole', async () => {
    const store = await withRoom();
    const delta = 'é'.repeat(10_000);
    await append(
      store,
      'r',
      times(5, (index) => entry('r', index + 1, { delta })),
    );
    const { entries, isCut } = await store.page('r', ALL, { entries: 100, bytes: 15_000 });
    expect(entries.map((each) => each.delta)).toEqual(['{"n":0}', delta, delta]);
    expect(isCut).toBe(true);
  });

  test('a command id is taken once by each author, and a join code by one room', async () => {
    const store = await withRoom();
    const sent = (seq, author) =>
      append(store, 'r', [entry('r', seq, { author, command_id: 'id', command: '{}' })]);
    expect([await sent(1, 'ann'), await sent(2, 'ann'), await sent(2, 'bob')]).toEqual([true, false, true]);
    const seqsOf = async (...commands) => (await store.answered('r', commands)).map(({ seq }) => seq);
    expect(await seqsOf({ author: 'bob', id: 'id' }, { author: 'ann', id: 'other' })).toEqual([2]);
    expect(await seqsOf({ author: 'cy', id: 'id' })).toEqual([]);
    expect([await store.append(creation('twin', { code: 'AAA' })), await store.findRoom('twin')]).toEqual([
      false,
      undefined,
    ]);
    await append(store, 'r', [entry('r', 3)], { code: 'BBB' });
    expect([await store.roomOfCode('AAA'), await store.roomOfCode('BBB')]).toEqual([undefined, 'r']);
  });

  test('history is read by stretch, turn, rewind and snapshot', async () => {
    const store = await withRoom();
    await append(
      store,
      'r',
      times(9, (index) =>
        entry('r', index + 1, { measures: `[${index + 1}]`, rewind_to: index === 6 ? 2 : null }),
      ),
    );
    for (const seq of [4, 8, 8]) await store.saveSnapshot('r', entry('r', seq), `at ${seq}`);
    expect((await store.entries('r', { from: 3, to: 9 }, 2)).map(({ seq }) => seq)).toEqual([3, 4]);
    expect(await store.lastRewind('r', 9)).toEqual({ seq: 7, to: 2 });
    expect(await store.lastRewind('r', 6)).toBeUndefined();
    const rewinds = [];
    for await (const rewind of store.rewindsIn('r', { from: 0, to: 9 })) rewinds.push(rewind);
    expect(rewinds).toEqual([{ seq: 7, to: 2, turn: 7, turnBefore: 6 }]);
    expect((await store.firstMeasures('r', { from: 4, to: 9 })).row).toBe('[4]');
    expect(await store.turnAt('r', 5)).toBe(5);
    const measured = await store.measures('r', { from: 1, to: 9 }, 4, 0);
    expect(measured.map(({ row }) => row)).toEqual(['[1]', '[4]', '[5]', '[8]', '[9]']);
    expect([await store.snapshot('r', 7), await store.snapshot('r', 3)]).toEqual([
      { seq: 4, state: 'at 4' },
      undefined,
    ]);
    expect(await store.heads(['r', 'none'])).toEqual(new Map([['r', { seq: 9, time: 1_800_000_000_009 }]]));
    expect([
      await store.roomsUnusedSince(1_800_000_000_009),
      await store.roomsUnusedSince(1_800_000_000_010),
    ]).toEqual([[], ['r']]);
  });

  test('deleting a room takes its own boards with it, and nothing can be appended to it', async () => {
    const store = await withRoom();
    await store.append(creation('r/own', {}, 'r'));
    expect([await store.findRoom('r'), await store.findRoom('r/own')]).toEqual([
      { id: 'r', parent: null },
      undefined,
    ]);
    expect((await store.secrets('r')).get('name:a')).toBe('Attività 🐋');
    await store.delete('r');
    expect(await append(store, 'r/own', [entry('r/own', 1)])).toBe(false);
    await store.eraseDeleted();
    expect([
      await store.entries('r/own', ALL, 1),
      await store.roomOfCode('AAA'),
      await append(store, 'r', [entry('r', 1)]),
    ]).toEqual([[], undefined, false]);
  });

  test('what a driver would crash on or cut short is stopped before it', async () => {
    const store = await withRoom();
    for (const value of ['a\0b', true, Buffer.from('a')]) {
      await expect(append(store, 'r', [entry('r', 1, { delta: value })])).rejects.toThrow();
      await expect(store.roomOfCode(value)).rejects.toThrow('without NUL');
    }
    await store.check();
    expect(await store.heads(['r'])).toEqual(new Map([['r', { seq: 0, time: 1_800_000_000_000 }]]));
  });

  test('it opens again with what it held, unless a newer version has written it', async () => {
    const open = await prepare();
    const first = await open();
    await first.append(creation('r'));
    await first.close();
    const second = await open();
    expect(await second.entries('r', ALL, 5)).toHaveLength(1);
    await second.db.updateTable('meta').set({ value: 99 }).where('name', '=', 'format').execute();
    await second.close();
    await expect(open()).rejects.toThrow('format 99, from a newer Gridroom');
  });
}
