import { expect, test } from 'vitest';
import { bestOfDay } from '../../client/exhibit/best-of-day.ts';
import { population } from '../../shared/games/ocean/state.ts';
import {
  activityOf,
  begin,
  call,
  FINISH,
  freeCells,
  lessonOf,
  place,
  roomAt,
  seatsOf,
  STEP,
} from '../support/api.ts';
import { collect } from '../support/arena.ts';
import { TWO_HUNTS } from '../support/class.ts';
import { HOUR_MS, ownClock, skip, skipWait } from '../support/clock.ts';
import { EXHIBIT, playRound } from '../support/exhibit.ts';
import { outcome, times, until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

async function exhibit(options?) {
  const clock = ownClock();
  const room = await testRoom(EXHIBIT, options);
  const screen = await room.join('screen');
  /** Has the programme begin another ocean, as it does a minute after its host has paused it. */
  const nextOcean = async () => {
    const { origin } = screen.room;
    await room.send({ type: 'pause' });
    await skip(clock, screen, 61_000);
    await until(() => screen.room.origin !== origin && screen.room.settings.playing);
  };
  const stored = async (table: string) =>
    room.server.store.db.selectFrom(table).selectAll().where('log', '=', room.id).execute();
  return { clock, room, screen, nextOcean, stored };
}

test('with nobody playing it is a living ocean, for hours, and a spectator starts no round', async () => {
  const { clock, room, screen } = await exhibit();
  await room.join('watch');
  await skip(clock, screen, 5 * HOUR_MS);
  const { epoch } = screen.state;
  await until(() => screen.state.epoch > epoch + 1);
  expect(screen.state.life).toBeDefined();
  expect([screen.room.nextAt, screen.room.onScreen]).toEqual([undefined, null]);
});

test.each([
  ['a species has died out', TWO_HUNTS, ({ epoch }) => epoch === 2],
  [
    'all stands still',
    { game: 'ocean', scenario: TWO_HUNTS.scenario.replaceAll('"dCol":1', '"dCol":0') },
    ({ epoch }) => epoch === 0,
  ],
])('when %s, that stays in sight for a moment, and a new ocean begins', async (_when, board, isSpent) => {
  const { clock, room, screen } = await exhibit();
  await room.put('board', board);
  await room.send({ type: 'play', epochsPerSecond: 30 });
  await until(() => !screen.state.life && isSpent(screen.state));
  await skip(clock, screen, 4000);
  await until(() => screen.state.life && screen.state.epoch > 0);
});

test('a visitor gets a countdown, a round, its result with the day’s best, and another for as long as they play', async () => {
  const { clock, room, screen } = await exhibit();
  const [visitor, idle] = [await room.join('play'), await room.join('play')];
  await until(() => screen.room.nextAt && screen.presence.players === 2);
  expect((screen.room.nextAt - screen.serverTime) / 1000).toBeCloseTo(20, -1);
  await skipWait(clock, screen);
  expect(Object.keys(activityOf(screen).keepers)).toEqual([visitor.seat, idle.seat]);

  await playRound(clock, screen, [visitor]);
  const { closing, opening } = activityOf(screen);
  const score = Math.round((100 * population(closing, 'sea-lion')) / population(opening, 'sea-lion'));
  await until(() => screen.room.nextAt);
  const best = { score, by: { alias: 'Koala' }, others: 0 };
  expect(bestOfDay(screen.room, screen.room.exhibit.best[0].at)).toMatchObject(best);
  expect(bestOfDay(screen.room, screen.serverTime + 25 * HOUR_MS)).toBeUndefined();

  await skipWait(clock, screen);
  expect(screen.state.life).toBeDefined();
  await skipWait(clock, screen);
  // The phone that was only left open is not waited for, and who plays alone has ice in every epoch.
  expect(activityOf(screen)).toMatchObject({ iceWait: 1 });
  expect(Object.keys(activityOf(screen).keepers)).toEqual([visitor.seat]);

  await room.send(FINISH);
  await skipWait(clock, screen);
  await skip(clock, screen, 60_000);
  expect(screen.room).toMatchObject({
    onScreen: null,
    settings: { playing: true },
    exhibit: { best: [best] },
  });
  expect(screen.room.nextAt).toBeUndefined();
});

test('every third round is an Arena, after which the ocean lives on', async () => {
  const { clock, room, screen } = await exhibit();
  const visitor = await room.join('play');
  const kinds = [];
  for (const _ of times(4, Number)) {
    await until(() => screen.state.life);
    await outcome(visitor.send(place(freeCells(screen.state)[0])));
    await skipWait(clock, screen);
    kinds.push(activityOf(screen).kind);
    if (kinds.at(-1) === 'arena') await collect(visitor);
    await room.send(FINISH);
    await skipWait(clock, screen);
  }
  expect(kinds).toEqual(['guard', 'guard', 'arena', 'guard']);
  // The day's best is a share of sea lions, with which a bag has nothing to do.
  expect(screen.room.exhibit.best.every(({ score }) => score <= 100)).toBe(true);
});

test('who stays gets the ice of a crowd that walks on, and a latecomer’s first tap is free', async () => {
  const { clock, room, screen } = await exhibit();
  const [stayer, ...crowd] = await Promise.all(times(14, () => room.join('play')));
  await until(() => screen.room.nextAt);
  await skip(clock, screen, 20_000);
  const waitAfterTap = async (visitor) => {
    await visitor.send(place(freeCells(visitor.state)[0]));
    return activityOf(visitor).keepers[visitor.seat].readyAt - visitor.state.epoch;
  };
  await until(() => activityOf(stayer) && activityOf(crowd[0]));
  expect(await waitAfterTap(crowd[0])).toBe(4);
  for (const visitor of crowd) visitor.close();
  await until(() => screen.presence.players === 1);
  await skip(clock, screen, 8000);
  await until(() => activityOf(stayer).keepers[crowd[1].seat]?.isAway);
  expect(await waitAfterTap(stayer)).toBe(1);

  const late = await room.join('play');
  expect([await waitAfterTap(late), await waitAfterTap(late)]).toEqual([0, 1]);
});

test('a countdown ends in nothing if everyone has left, and a freeze holds it', async () => {
  const { clock, room, screen } = await exhibit();
  const visitor = await room.join('play');
  await until(() => screen.room.nextAt);
  await room.send({ type: 'freeze', frozen: true });
  await skip(clock, screen, HOUR_MS);
  await room.send({ type: 'freeze', frozen: false });
  visitor.close();
  await until(() => screen.presence.players === 0 && !screen.room.settings.frozen);
  expect((screen.room.nextAt - screen.serverTime) / 1000).toBeCloseTo(20, -1);
  await skipWait(clock, screen);
  expect((await room.get('activities')).body.activities).toEqual([]);
});

test('no visitor can spoil it', async () => {
  const { room, screen } = await exhibit();
  await room.send({ type: 'pause' });
  const [ana, rude] = [await room.join('play'), await room.join('play')];
  const water = freeCells((await room.state()).state);
  await ana.send(place(water[0]));
  expect(await outcome(rude.send(place(water[0], false)))).toBe('occupied');
  for (const command of [
    STEP,
    { type: 'play' },
    { type: 'reset' },
    { type: 'rename', name: 'Rude' },
    begin('guard'),
  ])
    expect(await outcome(rude.send(command)), command.type).toBe('forbidden');

  const answers = await Promise.all(water.slice(1, 41).map((cell) => outcome(rude.send(place(cell)))));
  expect(answers.filter((answer) => answer === 'rate-limited').length).toBeGreaterThan(20);
  const { obstacles } = (await room.state()).state;
  expect(obstacles.map(({ by }) => by)).toEqual([ana.seat, rude.seat, rude.seat, rude.seat]);
  await room.send({ type: 'play', epochsPerSecond: 30 });
  await until(() => screen.room.settings.playing && screen.state.obstacles.length === 0);
});

test('the seats of those who have left are freed, with their keys, and their names come round again', async () => {
  const { room, screen, nextOcean } = await exhibit({ limits: { seats: 60 } });
  const gone = await seatsOf(room, 50);
  await nextOcean();
  expect(screen.room.seats).toHaveLength(50);
  await nextOcean();
  expect(screen.room.seats).toEqual([]);
  expect((await room.get('state', gone[0].token)).code).toBe('bad-key');

  const stays = await room.join('play');
  await seatsOf(room, 59);
  const late = await room.join('play');
  await until(() => screen.room.seats.length === 2);
  expect(screen.room.seats.map(({ id }) => id)).toEqual([stays.seat, late.seat]);
  expect(screen.room.seats.map(({ alias }) => alias)).toEqual(['Mango', 'Cactus']);
  await room.send({ type: 'pause' });
  await late.send(place(freeCells((await room.state()).state)[0]));
  await until(() => screen.state.obstacles[0]?.by === late.seat);
});

test('old history is forgotten, and what is kept opens from the entries alone', async () => {
  const { clock, room, screen, nextOcean, stored } = await exhibit({ limits: { entries: 60 } });
  await room.send({ type: 'configure', epochsPerSecond: 30 });
  const visitor = await room.join('play');
  await skipWait(clock, screen);
  const first = activityOf(screen).id;
  visitor.close();
  await room.send(FINISH);
  await skipWait(clock, screen);
  expect((await room.get(`finale?activity=${first}`)).status).toBe(200);
  for (const _ of times(5, Number)) {
    await seatsOf(room, 3);
    await until(() => screen.state.epoch >= 12);
    await nextOcean();
  }
  const { keptFrom } = screen.room.exhibit;
  expect(keptFrom).toBeGreaterThan(60);
  await until(async () => Math.min(...(await stored('entries')).map(({ seq }) => seq)) === keptFrom);
  await until(
    async () => (await stored('secrets')).filter(({ name }) => name.startsWith('token:')).length === 3,
  );
  expect((await room.get(`state?at=${keptFrom - 1}`)).body.error).toMatchObject({
    code: 'no-such-entry',
    message: expect.stringContaining('forgotten'),
  });
  expect((await room.get(`finale?activity=${first}`)).code).toBe('no-activity');

  await room.send({ type: 'pause' });
  const before = await room.state();
  screen.close();
  await room.server.store.db.deleteFrom('snapshots').execute();
  await room.server.close();
  const second = await testServer({ data: room.server.data });
  const again = room.via(second.url);
  expect(await again.state()).toEqual(before);
  for (const route of [
    `state?at=${keptFrom}`,
    'state?turn=0',
    'history?earlier=true',
    'history.csv',
    'runs',
    'runs.csv',
    'activities',
    'finales',
    'gradebook',
  ])
    expect((await again.get(route)).status, route).toBe(200);
  await again.send({ type: 'reset' });
  await again.send({ type: 'remove-many', which: 'never-played' });

  // So it is left if its server stops in the middle of forgetting.
  const last = await again.state();
  await second.store.forget(room.id, keptFrom + 3);
  await second.close();
  expect(await room.via((await testServer({ data: room.server.data })).url).state()).toEqual(last);
});

test('a room that is no exhibit forgets nothing, a fork of one included', async () => {
  const { clock, room } = await exhibit({ limits: { entries: 60 } });
  const { body: made } = await room.post('forks');
  const fork = roomAt(room.url, made);
  const [screen, [seat]] = [await fork.join('screen'), await seatsOf(fork, 1)];
  await fork.send({ type: 'play', epochsPerSecond: 30 });
  await until(() => screen.seq >= 60);
  await skip(clock, screen, HOUR_MS);
  expect(screen.room.exhibit).toBeUndefined();
  expect((await fork.get('state?at=0', seat.token)).status).toBe(200);
});

test('what an exhibit would forget is refused, and so is another board for it', async () => {
  const { room } = await exhibit();
  const [{ seat }] = await seatsOf(room, 1);
  const answers = [
    await room.post('roster', { names: ['Ana'] }),
    await room.post(`seats/${seat}/code`),
    await room.put('lesson', lessonOf({})),
    await room.post('commands', { command: begin('code', { open: true }) }),
    await room.post('commands', { command: { type: 'rewind', to: 0 } }),
  ];
  for (const { body } of answers) expect(body.error.message).toMatch(/^An exhibit runs its own programme/);
  for (const other of [{ game: 'jewels' }, { preset: 'tiny' }, TWO_HUNTS, { parameters: { size: 9 } }])
    expect(
      (await call(room.url, 'api/rooms', { body: { ...EXHIBIT, ...other } })).body.error.message,
    ).toMatch(/^mode: an exhibit/);
});
