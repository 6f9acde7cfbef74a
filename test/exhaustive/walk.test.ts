import { expect, test } from 'vitest';
import { ERROR_STATUS } from '../../shared/refusal.ts';
import { STEP } from '../support/api.ts';
import { extent } from '../support/extent.ts';
import { testServer } from '../support/server.ts';
import { apiRoutes, OWNER_KEY, PACE_LIMITS, walkCommands, walkRoutes } from '../support/walk.ts';

const SEED = Number(process.env.SEED ?? 1);
const SHARE = Number(process.env.SHARE ?? extent({ usual: 5, long: 25 }));

/** Takes a walk, and gives the routes or commands that it reached, and those that accepted nothing. */
async function take(walk) {
  const limits = Object.fromEntries(PACE_LIMITS.map((name) => [name, 2 ** 40]));
  const server = await testServer({ limits, ownerKey: () => OWNER_KEY });
  const neighbour = await server.room();
  const before = await neighbour.state();
  const accepted = new Map<string, boolean>();
  const surprises = [];
  for await (const { target, what, send } of walk({
    url: server.url,
    seed: SEED,
    students: 30,
    share: SHARE,
  })) {
    const { status, code, text } = await send();
    const isPlainRefusal = status < 500 && ERROR_STATUS[code] === status && text.length < 10_000;
    if (status >= 300 && !isPlainRefusal)
      surprises.push(`${target}, ${what}: ${status} ${text.slice(0, 200)}`);
    accepted.set(target, accepted.get(target) || status < 300);
  }
  expect(surprises).toEqual([]);
  expect(await neighbour.state()).toEqual(before);
  expect(await neighbour.send(STEP)).toBe(1);
  expect({}).not.toHaveProperty('type');
  return {
    reached: [...accepted.keys()],
    neverAccepted: [...accepted].filter(([, was]) => !was).map(([target]) => target),
  };
}

test(
  'every route answers the largest and the oddest input with a result or a plain refusal',
  { timeout: 600_000 },
  async () => {
    const routes = await apiRoutes();
    const { reached, neverAccepted } = await take((plan) => walkRoutes(routes, plan));
    expect(reached).toEqual(expect.arrayContaining(['POST /rooms', 'POST /rooms/:id/roster', 'GET /backup']));
    // These need a server without rooms, or an activity with own boards or programs.
    expect(neverAccepted.sort()).toEqual([
      'GET /rooms/:id/attempts',
      'GET /rooms/:id/boards/:seat',
      'GET /rooms/:id/work/:seat',
      'PUT /backup',
    ]);
  },
);

test('so does every command, from the host and from a player', { timeout: 600_000 }, async () => {
  const { reached, neverAccepted } = await take(walkCommands);
  expect(reached).toEqual(expect.arrayContaining(['obstacle', 'program', 'start-activity guard', 'extend']));
  expect(neverAccepted.length).toBeLessThan(reached.length / 3);
});
