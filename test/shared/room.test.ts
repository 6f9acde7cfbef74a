import { expect, test } from 'vitest';
import { JOBS } from '../../server/workers/jobs.ts';
import { rank } from '../../shared/activities/scores.ts';
import { ACTIVITIES } from '../../shared/activities/registry.ts';
import { GAMES, startGame } from '../../shared/games/registry.ts';
import { reachOf, shareAddresses } from '../../shared/protocol/addresses.ts';
import { CODE_ALPHABET } from '../../shared/protocol/links.ts';
import { apply } from '../../shared/room/apply.ts';
import { decideClockTask, nextClockTask, nextClockTimes } from '../../shared/room/clock.ts';
import { decide } from '../../shared/room/decide.ts';
import { newSeat } from '../../shared/room/seats.ts';
import { newRoom } from '../../shared/room/state.ts';
import { move } from '../support/api.ts';
import { times } from '../support/scope.ts';

const PACE = { tickAt: 0, personAt: 0 };
const at = (now: number, online = ['a', 'b', 'c']) => ({ now, online: new Set(online) });
const seated = (settings, seats = ['a', 'b', 'c']) =>
  seats.reduce(
    (room, id) => apply(room, { type: 'seated', seat: newSeat(room, id) }),
    newRoom(startGame('jewels', { rules: 'classic' }, 1), settings),
  );
const drive = async (room, seat, direction, moment = at(0)) =>
  (await decide(room, move(direction), { role: 'play', seat }, moment)).reduce(apply, room);
const runClock = (room, moment) =>
  decideClockTask(room, nextClockTask(room, PACE, moment), {
    ...moment,
    slow: { compute: (job, board) => job(board) },
  }).reduce(apply, room);

test('a turn passes after ten commands or twenty seconds, over whoever is offline', async () => {
  let room = runClock(seated({ driving: 'rotating' }), at(0));
  await expect(drive(room, 'b', 'east')).rejects.toThrow('not your turn');
  expect(nextClockTask(room, PACE, at(0))).toEqual({ type: 'pass-turn', at: 20_000 });
  expect(nextClockTask(room, PACE, at(0, ['b'])).at).toBe(1000);
  expect(runClock(room, at(20_000)).driver.seat).toBe('b');

  for (const index of times(10, (each) => each))
    room = await drive(room, 'a', index % 2 ? 'west' : 'east', at(5, ['a', 'c']));
  expect(room.driver).toEqual({ seat: 'c', stint: { endsAt: 20_005, commandsLeft: 10 } });
});

test('a seat has one vote, the majority wins after three seconds, and a tie goes to the earliest vote', async () => {
  const voted = (...votes) =>
    votes.reduce(
      async (room, [seat, way], index) => drive(await room, seat, way, at(index)),
      seated({ driving: 'voting' }),
    );
  const room = await voted(['a', 'east'], ['a', 'east'], ['a', 'east'], ['b', 'south'], ['c', 'south']);
  expect(room.board.robot).toEqual({ row: 0, col: 0 });
  expect(nextClockTask(room, PACE, at(0))).toEqual({ type: 'close-vote', at: 3000 });
  expect(runClock(room, at(3000))).toMatchObject({ board: { robot: { row: 1, col: 0 } }, vote: null });
  expect(runClock(await voted(['a', 'east'], ['b', 'south']), at(3000)).board.robot).toEqual({
    row: 0,
    col: 1,
  });
  await expect(voted(['a', 'north'])).rejects.toThrow('the map ends');
});

test('a late tick does not slow the play, a missed one is not made up, and play rests after two hours', () => {
  const room = seated({ playing: true, epochsPerSecond: 10 });
  const tickAt = (time) => nextClockTimes(PACE, room, runClock(room, at(time)), 'clock', time).tickAt;
  expect([tickAt(130), tickAt(950)]).toEqual([100, 950]);
  expect(runClock(room, at(2 * 3600_000 - 1)).settings.playing).toBe(true);
  expect(runClock(room, at(2 * 3600_000)).settings.playing).toBe(false);
});

test('every seat has a name of its own, and a code has no look-alikes', () => {
  expect(new Set(seated({}, times(500, String)).seats.map(({ alias }) => alias)).size).toBe(500);
  expect(CODE_ALPHABET).not.toMatch(/[01OILQSZBGU]/);
});

test('links carry the published address, else the LAN for a host on localhost, else the one in use', () => {
  const lan = ['http://192.168.1.5:3000/'];
  expect(shareAddresses('http://localhost:3000/', { published: null, lan })).toEqual(lan);
  expect(shareAddresses('http://127.0.0.1:3000/', { published: null, lan: [] })).toEqual([
    'http://127.0.0.1:3000/',
  ]);
  expect(shareAddresses('https://a.example/sim/', { published: null, lan })).toEqual([
    'https://a.example/sim/',
  ]);
  expect(shareAddresses('http://localhost/', { published: 'https://b.example/', lan })).toEqual([
    'https://b.example/',
  ]);
});

test.each([
  ['http://localhost:3000/', 'this-machine'],
  ['http://127.8.0.1/', 'this-machine'],
  ['http://[::1]:3000/', 'this-machine'],
  ['http://0.0.0.0/', 'this-machine'],
  ['http://172.20.0.1/', 'this-network'],
  ['http://100.64.0.1/', 'this-network'],
  ['http://[fd00::1]/', 'this-network'],
  ['http://teacher-pc/', 'this-network'],
  ['http://172.32.0.1/', 'anywhere'],
  ['https://10.example/', 'anywhere'],
])('a link to %s reaches %s', (address, reach) => {
  expect(reachOf(address)).toBe(reach);
});

test('in a race the fewest commands win, equals share a rank, and the rest follow by their bags', () => {
  const marks = [
    [null, 10],
    [40, 320],
    [null, 270],
    [38, 320],
    [40, 320],
  ].map(([score, bagValue], seat) => ({ seat: `${seat}`, score, bagValue, tookPart: true }));
  expect(rank(marks, ACTIVITIES.race.compare).map((standing) => `${standing.rank}:${standing.seat}`)).toEqual(
    ['1:3', '2:1', '2:4', '4:2', '5:0'],
  );
});

test('no two games or activities have a command of the same name', () => {
  const names = [
    ...Object.values(GAMES).flatMap((game) => Object.keys(game.commands)),
    ...Object.values(ACTIVITIES).flatMap(({ own }) =>
      [own?.commands, own?.show?.commands].flatMap((each) => Object.keys(each ?? {})),
    ),
  ];
  expect(names).toEqual([...new Set(names)]);
});

test('no two jobs have the same name, by which a worker finds them', () => {
  expect(new Set(JOBS.map(({ name }) => name)).size).toBe(JOBS.length);
});
