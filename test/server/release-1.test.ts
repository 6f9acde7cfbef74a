// The fixtures were written by the first release, and are never regenerated. Later versions may only add to them.
import { expect, test } from 'vitest';
import rooms from '../fixtures/release-1/rooms.json' with { type: 'json' };
import { call, roomAt } from '../support/api.ts';
import { releasedData, asViewersHaveIt } from '../support/releases.ts';
import { testServer } from '../support/server.ts';

function serveRelease() {
  return testServer({ data: releasedData(1) });
}

/** The release counted an epoch's obstacles as it began. The right figure is that of the board on the timeline. */
async function withObstaclesAtEnd(room, history) {
  const count = async (epoch) => (await room.state(`?turn=${epoch}`)).state.obstacles.length;
  const correct = (rows) => Promise.all(rows.map(async (row) => [...row.slice(0, 3), await count(row[0])]));
  if (history.columns?.[3] === 'obstacles') return { ...history, rows: await correct(history.rows) };
  if (!history.startsWith?.('epoch,')) return history;
  const [headings, ...rows] = history
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return [headings, ...(await correct(rows))].map((row) => `${row.join()}\n`).join('');
}

test.each(rooms)('its store opens whole: $name', async ({ made, tokens, answers, whole }) => {
  const { url } = await serveRelease();
  const room = roomAt(url, made);
  for (const [path, recorded] of Object.entries(answers)) {
    const answer = path.startsWith('history') ? await withObstaclesAtEnd(room, recorded) : recorded;
    const { body, text } = await room.get(path);
    // Its results did not have the columns from `took_part` on.
    if (path === 'results.csv') expect(text.replace(/(,\w*){4}$/gm, '')).toBe(answer);
    else if (typeof answer === 'string') expect(text).toBe(answer);
    else expect(body).toMatchObject(answer);
  }
  for (const role of ['host', 'screen', 'watch'])
    expect((await room.join(role)).room).toMatchObject(asViewersHaveIt(whole));
  for (const [seat, token] of Object.entries(tokens))
    expect((await room.join('play', { token })).seat).toBe(seat);
  expect((await call(url, 'api/join', { body: { code: made.code } })).body.key).toBe(made.keys.play);
  if (whole.activity?.guessed) {
    const guessers = (await room.get('results')).body.results.filter(({ tookPart }) => tookPart);
    expect(guessers.map(({ seat }) => seat)).toEqual(whole.activity.guessed);
  }
  await room.send({ type: 'reset' });
  expect((await room.state()).state).toMatchObject(answers['state?at=0'].state);
});
