import { expect, test } from 'vitest';
import { extent } from '../support/extent.ts';
import { Ledger } from '../support/ledger.ts';
import { storm } from './storm.ts';

test('through every fault, each acknowledged command is stored once, and every client ends equal to the store', async () => {
  const { contradictions, diverged, happened, accepted, refused } = await storm({
    seed: 1,
    commands: extent({ usual: 1500, long: 4000 }),
    kills: 3,
  });
  expect({ contradictions, diverged }).toEqual({ contradictions: [], diverged: 0 });
  expect(refused).not.toHaveProperty('internal');
  for (const fault of [
    'dropped',
    'held',
    'answersLost',
    'kills',
    'forks',
    'ownCommands',
    'clockJumps',
    'deletions',
  ])
    expect(happened[fault], fault).toBeGreaterThan(0);
  for (const type of ['rewind', 'finish-activity', 'step', 'move'])
    expect(accepted[type], type).toBeGreaterThan(0);
}, 240_000);

test('the ledger notices a lost command, a doubled one and a gap', async () => {
  const ledger = new Ledger();
  await ledger.send({ link: { room: 'r' }, role: 'host', send: async () => ({ seq: 1 }) }, { type: 'step' });
  const first = { log: 'r', seq: 0, command_id: null };
  const step = (seq) => ({
    log: 'r',
    seq,
    author: 'host',
    command: '{"type":"step"}',
    command_id: `id${seq}`,
  });
  expect(ledger.contradictions([first, step(1)])).toEqual([]);
  expect(ledger.contradictions([first]).join()).toContain('lost');
  expect(ledger.contradictions([first, step(1), step(2)]).join()).toContain('doubled');
  expect(ledger.contradictions([step(1)]).join()).toContain('gap');
});
