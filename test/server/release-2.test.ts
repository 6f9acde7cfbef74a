// The fixtures were written by version 1.1.0, and are never regenerated. Later versions may only add to them.
import { expect, test } from 'vitest';
import conversation from '../fixtures/release-2/conversation.json' with { type: 'json' };
import rooms from '../fixtures/release-2/rooms.json' with { type: 'json' };
import { begin, call, FINISH, roomAt } from '../support/api.ts';
import { converse } from '../support/conversation.ts';
import { releasedData, asViewersHaveIt } from '../support/releases.ts';
import { until } from '../support/scope.ts';
import { testServer } from '../support/server.ts';

/** The release also counted boards that nobody had played, and Guard's, as runs. */
const PLAYED_RUNS = [42, 301];

function withPlayedRunsOnly(path: string, answer) {
  if (path === 'runs') return { runs: answer.runs.filter(({ seq }) => PLAYED_RUNS.includes(seq)) };
  if (path !== 'runs.csv') return answer;
  const numbers = [...new Set(answer.match(/^\d+/gm))];
  return answer.replace(/^\d+/gm, (number) => numbers.indexOf(number) + 1);
}

/** The release told a player every name. Now they have those of who is online, which here is only their own. */
function withOwnNameOnly(access) {
  if (access.role !== 'play' || !access.names) return access;
  const own = Object.entries(access.names).filter(([seat]) => seat === access.seat);
  return { ...access, names: Object.fromEntries(own) };
}

/** The release told a screen how often each player had tried, which the projector does not show. */
function withoutAttempts({ rows, ...wall }) {
  const shown = Object.entries<any>(rows).map(([place, { score, picture }]) => [place, { score, picture }]);
  return { ...wall, rows: Object.fromEntries(shown) };
}

test.each(rooms)('its store opens whole: $name', async ({ made, seats, answers, whole, next }) => {
  const { url } = await testServer({ data: releasedData(2) });
  const room = roomAt(url, made);
  for (const [path, recorded] of Object.entries(answers)) {
    // The grade book had scores, and has marks now. The scores are compared in each activity's results.
    if (path.startsWith('gradebook')) continue;
    const answer = withPlayedRunsOnly(path, recorded);
    const { body, text } = await room.get(path);
    if (path.startsWith('results.csv')) expect(text.replace(/(,\w*){2}$/gm, ''), path).toBe(answer);
    else if (typeof answer === 'string') expect(text, path).toBe(answer);
    else expect(body, path).toMatchObject(answer);
  }
  for (const role of ['host', 'screen', 'watch'])
    expect((await room.join(role)).room).toMatchObject(asViewersHaveIt(whole));
  const host = await room.join('host');
  for (const [seat, progress] of Object.entries(whole.activity?.shown ? (whole.activity.progress ?? {}) : {}))
    expect((await until(() => host.wall)).tiles.find((tile) => tile.seat === seat).progress).toEqual(
      progress,
    );
  for (const { seat, token, code, access, board } of seats) {
    const player = await room.join('play', { token });
    const { work: _, ...withoutWork } = access;
    expect({ access: player.access, board: player.ownBoard?.state ?? null }).toMatchObject({
      access: withOwnNameOnly(whole.activity?.shown ? access : withoutWork),
      board,
    });
    expect((await room.join('host')).access.names).toMatchObject(access.names);
    if (code) expect((await call(url, 'api/join', { body: { code } })).body.seat).toBe(seat);
  }
  await room.send(next.command);
  for (const [path, answer] of Object.entries(next.answers))
    expect((await room.get(path)).body, path).toMatchObject(answer);

  // Programs are there for the next round, also when their own has been put away.
  await room.post('commands', { command: FINISH });
  await room.send(begin('code'));
  for (const { token, access } of seats)
    expect((await room.join('play', { token })).access.work).toMatchObject(access.work ?? {});
});

test('its socket conversation gets the same answers, frame for frame', async () => {
  const { url } = await testServer({ data: releasedData(2) });
  for (const { name, script, events, heard } of conversation) {
    const expected = heard.map(([type, frame]) => {
      if (frame[0] === 'access') return [type, ['access', withOwnNameOnly(frame[1])]];
      if (name.startsWith('a screen')) return [type, [frame[0], withoutAttempts(frame[1])]];
      return [type, frame[0] === 'snapshot' ? frame.with(2, asViewersHaveIt(frame[2])) : frame];
    });
    expect(await converse(url, script, events), name).toMatchObject(expected);
  }
});

test('its activities have marks', async () => {
  const room = roomAt((await testServer({ data: releasedData(2) })).url, rooms[0].made);
  const { activities, rows } = (await room.get('gradebook')).body;
  expect(activities.map(({ activity, counts }) => [activity, counts])).toEqual([
    ['predict', true],
    ['rescue', true],
    ['guard', false],
    ['race', true],
    ['code', true],
  ]);
  // Nobody guessed right, saved a sea lion or took a jewel. Only the first placed an iceberg, and solved 3 of 12.
  expect(rows.map(({ marks, average }) => [marks, average])).toEqual([
    [{ 0: 0, 1: 0, 2: 0, 3: 0, 4: 25 }, 6],
    [{ 0: 0, 1: 0, 4: 0 }, 0],
    [{ 3: 0 }, 0],
    [{}, null],
  ]);
  expect(Object.keys(rows[0].solved)).toEqual(['first-steps', 'corridor', 'maze']);
});
