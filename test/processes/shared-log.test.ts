import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { writeEntry } from '../../server/log/pending-commit.ts';
import { Log } from '../../server/log/log.ts';
import { OpenLogs } from '../../server/log/open-logs.ts';
import { Metrics } from '../../server/services/metrics.ts';
import { PostgresStore } from '../../server/store/postgres.ts';
import { hasPostgres, postgres } from '../support/postgres.ts';
import { later, times } from '../support/scope.ts';
import { SILENT } from '../support/server.ts';

/** A log of words, whose one rule is that none may be said twice. */
const WORDS = {
  next: (words = [], word) => [...words, word],
  index: () => ({ turn: 0 }),
  isSame: (before, after) => before === after,
  touchesSecrets: () => false,
  upgradeState: (words) => words,
  upgradeDelta: (word) => word,
};
const say = (word: string) => ({
  id: word,
  author: 'host',
  command: word,
  decide({ state }) {
    if (state.includes(word)) throw new Error(`"${word}" has been said.`);
    return { deltas: [word] };
  },
});

/** One log as two servers hold it. Neither is woken, so each knows only what it has read by itself. */
async function onTwoServers() {
  const { url } = await postgres();
  const store = await PostgresStore.open(url, SILENT);
  later(() => store.close());
  const services = { store, metrics: new Metrics(), logger: SILENT };
  later(() => services.metrics.close());
  const openLogs = new OpenLogs(services);
  await openLogs.create({ log: 'l', creates: { parent: null }, secrets: {}, author: 'host' }, WORDS, '', 0);
  await openLogs.close();
  const [here, there] = times(
    2,
    () => new Log('l', WORDS, services, { seq: 0, time: 0, state: [''] }, new Map()),
  );
  return { url, store, here, there };
}

describe.skipIf(!hasPostgres)('a log that servers share', () => {
  test('a catch-up gets its turn while commands never stop', async () => {
    const { here } = await onTwoServers();
    const answers = [];
    // Each command sends the next while it is being decided, so that one is always waiting.
    const send = (left: number) => {
      const order = say(`word ${left}`);
      const decide = (head) => {
        if (left > 1) send(left - 1);
        return order.decide(head);
      };
      answers.push(here.submit({ ...order, decide }));
    };
    send(20);
    await here.catchUp();
    expect(here.seq).toBe(1);
    await here.settled();
    expect(await Promise.all(answers)).toEqual(times(20, (index) => ({ seq: index + 1 })));
  });

  test('rooms that are busy together share commits, and one whose rows are locked holds up no other', async () => {
    const { store, url } = await onTwoServers();
    const row = (log, seq) =>
      writeEntry(log, WORDS, seq ? { seq: seq - 1, state: [] } : undefined, '', { author: 'host', time: 0 })
        .row;
    const logs = times(20, (index) => `room${index}`);
    for (const log of logs)
      await store.append({ log, creates: { parent: null }, entries: [row(log, 0)], secrets: {} });
    const deleter = new pg.Client(url);
    await deleter.connect();
    later(() => deleter.end());
    await deleter.query("begin; delete from logs where id = 'room5'");

    const appends = logs.map((log) => store.append({ log, after: 0, entries: [row(log, 1)], secrets: {} }));
    const [locked] = appends.splice(5, 1);
    expect(await Promise.all(appends)).toEqual(times(19, () => true));
    await deleter.query('commit');
    expect(await locked).toBe(false);
    const { rows } = await deleter.query('select distinct xmin::text from entries where seq = 1');
    expect(rows.length).toBeLessThanOrEqual(2);
  });

  test('a resend gets its first answer, even if that came just after the search for it', async () => {
    const { store, here, there } = await onTwoServers();
    await there.submit(say('early'));
    const answered = store.answered.bind(store);
    store.answered = async (...query) => {
      store.answered = answered;
      const found = await answered(...query);
      await there.submit(say('late'));
      return found;
    };
    expect(await Promise.all([here.submit(say('early')), here.submit(say('late'))])).toEqual([
      { seq: 1 },
      { seq: 2 },
    ]);
    expect(here.state).toEqual(['', 'early', 'late']);
  });
});
