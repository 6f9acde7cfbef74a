import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { STEP } from '../support/api.ts';
import { times, until } from '../support/scope.ts';
import { testServer } from '../support/server.ts';

test.each([
  [
    'its first entry',
    0,
    sql`update entries set delta = json_remove(delta, '$.room.points', '$.room.settings.driving')`,
  ],
  [
    'a snapshot',
    256,
    sql`update snapshots set state = json_remove(state, '$.state.room.points', '$.state.room.settings.driving')`,
  ],
])('a room gets the defaults of fields that %s lacks', async (_where, steps, forget) => {
  const first = await testServer();
  const room = await first.room({ game: 'ocean', mode: 'friends' });
  const host = await room.join('host');
  await Promise.all(times(steps, () => host.send(STEP)));
  host.close();
  // A snapshot goes with the commit after its entry's.
  if (steps > 0) await until(() => first.store.snapshot(room.id, steps));
  expect((await forget.execute(first.store.db)).numAffectedRows).toBe(1n);
  await first.close();

  const { url } = await testServer({ data: first.data });
  expect((await room.via(url).join('host')).room).toEqual(host.room);
});
