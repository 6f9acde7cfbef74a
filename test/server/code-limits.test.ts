import { expect, test } from 'vitest';
import { activityOf, begin } from '../support/api.ts';
import { not, repeat, SOLUTIONS, submit, USE, when } from '../support/code.ts';
import { outcome, times } from '../support/scope.ts';
import { testRoom } from '../support/server.ts';

async function seated() {
  const room = await testRoom({ game: 'jewels' });
  const ana = await room.join('play');
  await room.send(begin('code'));
  return { room, ana };
}

const many = (count: number, item: unknown) => times(count, () => item);
const draft = (program, loose?) => submit('corridor', program, { loose, draft: true });

test.for([
  ['in many stacks', many(151, [USE])],
  ['in two stacks', [many(75, USE), many(76, USE)]],
  ['inside each other', [[repeat(2, ...many(75, USE))], [when({ is: 'jewels-left' }, [], many(74, USE))]]],
  ['as empty stacks', many(151, [])],
  ['as numbers', many(7000, 0)],
  ['as a stack of numbers', [many(7000, 0)]],
] as const)('more than 150 loose blocks are refused %s', async ([, loose]) => {
  const { ana } = await seated();
  await expect(ana.send(draft([], loose))).rejects.toMatchObject({
    code: 'bad-command',
    message: 'loose: there may be 150 loose blocks at most.',
  });
});

test.for([
  ['at the top', many(7000, 0)],
  ['in a body', [repeat(2, ...many(7000, 0))]],
  ['in an else', [when({ is: 'jewels-left' }, [], many(7000, 0))]],
  ['in bodies within bodies', [times(200, Number).reduce((inner) => repeat(2, inner), USE)]],
] as const)(
  'a program with too many items %s is refused by its size, before any is looked at',
  async ([, program]) => {
    const { ana } = await seated();
    await expect(ana.send(draft(program))).rejects.toMatchObject({
      message: 'program: a program may have 150 blocks at most.',
    });
  },
);

test('a long list of challenges is refused by its length', async () => {
  const room = await testRoom({ game: 'jewels' });
  await expect(room.send(begin('code', { challenges: many(7000, 0) }))).rejects.toThrow(
    'challenges: may list 100 at most.',
  );
});

test('a full program is kept with a full set of loose blocks', async () => {
  const { ana } = await seated();
  const work = { program: many(150, USE), loose: many(150, [USE]) };
  await ana.send(draft(work.program, work.loose));
  expect(ana.access.work.corridor).toEqual(work);
});

test("a workspace full of the editor's longest block fits in a command", async () => {
  const { ana } = await seated();
  const longest = when(not({ is: 'safe', direction: 'ahead' }), [], []);
  expect(await outcome(ana.send(draft([], many(150, [longest]))))).toBe('accepted');
});

test.for([
  ['draft', draft([USE], [[USE]])],
  ['open-challenge', { type: 'open-challenge', challenge: 'maze' }],
] as const)('a repeated %s leaves the round and the work as they were', async ([, command]) => {
  const { ana } = await seated();
  await ana.send(submit('corridor', SOLUTIONS.corridor));
  await ana.send(command);
  const kept = () => JSON.stringify({ round: activityOf(ana), work: ana.access.work });
  const before = kept();
  await ana.send(command);
  expect(kept()).toBe(before);
});
