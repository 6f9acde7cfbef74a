// The fixtures were written by version 1.2.0, and are never regenerated. Later versions may only add to them.
import { expect, test } from 'vitest';
import { robotOf } from '../../shared/games/arena/state.ts';
import rooms from '../fixtures/release-3/rooms.json' with { type: 'json' };
import { activityOf, call, roomAt } from '../support/api.ts';
import { freeMove } from '../support/arena.ts';
import { gradebookRows, playerAt, saving } from '../support/class.ts';
import { ownClock, skipWait } from '../support/clock.ts';
import { BRIDGE_ROUTES } from '../support/own-challenge.ts';
import { releasedData } from '../support/releases.ts';
import { until } from '../support/scope.ts';
import { testServer } from '../support/server.ts';

const [term, arena, exhibit] = rooms as any[];
const open = async ({ made }) => roomAt((await testServer({ data: releasedData(3) })).url, made);

test.each(rooms as any[])('its store opens whole: $name', async (recorded) => {
  const room = await open(recorded);
  for (const [path, answer] of Object.entries<any>(recorded.answers)) {
    const { body, text } = await room.get(path);
    if (typeof answer === 'string') expect(text, path).toBe(answer);
    else expect(body, path).toMatchObject(answer);
  }
  for (const { seat, token, code, myWork } of recorded.seats) {
    expect((await room.get('my-work', token)).body).toMatchObject(myWork);
    if (code) expect((await call(room.url, 'api/join', { body: { code } })).body.seat).toBe(seat);
  }
});

test('its open work goes on from where the students were', async () => {
  const room = await open(term);
  const [rescue, race, code] = term.answers.activities.activities.map(({ activityId }) => activityId);
  const [, bob, cy] = term.seats.map((seat) => playerAt(room, seat));
  expect(await gradebookRows(room)).toEqual([
    'Ana,100,86,100,95,S-100',
    'Bob,50,45,50,48,S-101',
    'Cy,,,,,S-102',
    'Dee,100,,,100,',
    'Eve Conceição,50,,,50,S-104',
  ]);

  await cy.play(rescue, saving(2));
  const east = { type: 'move', direction: 'east' };
  await bob.play(race, east, east, { type: 'use' });
  await bob.play(code, { type: 'program', challenge: 'bridge', source: 'use()', routes: BRIDGE_ROUTES });
  expect((await gradebookRows(room)).slice(1, 3)).toEqual(['Bob,50,100,100,83,S-101', 'Cy,100,,,100,S-102']);
});

test('its frozen Arena goes on with the same bags', async () => {
  const room = await open(arena);
  const [{ seat, token }] = arena.seats;
  const player = await room.join('play', { token });
  await room.send({ type: 'freeze', frozen: false });
  await until(() => player.state.beat > arena.answers.state.state.beat);
  await player.send(freeMove(player.state, seat));
  expect(robotOf(player.state, seat).bag).toEqual(robotOf(arena.answers.state.state, seat).bag);
});

test('its exhibit starts a round for the next visitor', async () => {
  const clock = ownClock();
  const room = await open(exhibit);
  const screen = await room.join('screen');
  expect(screen.room.exhibit.best).toEqual(exhibit.best);
  const visitor = await room.join('play');
  await skipWait(clock, screen);
  expect(Object.keys(activityOf(screen).keepers)).toEqual([visitor.seat]);
});
