// Records all that a classmate, a spectator and the projector can get, and looks in it for what others have earned.
import { expect, test } from 'vitest';
import releasedRooms from '../fixtures/release-2/rooms.json' with { type: 'json' };
import { begin, freeCells, move, place, roomAt } from '../support/api.ts';
import {
  DETOUR,
  enrol,
  finish,
  PREDICT,
  RACE,
  RED_ONLY,
  RESCUE,
  RIGHT,
  saving,
  start,
  STRAIGHT,
  TWO_HUNTS,
  TWO_JEWELS,
  WRONG,
} from '../support/class.ts';
import { SOLUTIONS, submit, USE } from '../support/code.ts';
import { longNames } from '../support/names.ts';
import { releasedData } from '../support/releases.ts';
import { until } from '../support/scope.ts';
import { testRoom, testServer } from '../support/server.ts';

const EARNED = new Set([
  'score',
  'rank',
  'mark',
  'late',
  'attempts',
  'solved',
  'progress',
  'blocks',
  'bagValue',
  'saves',
  'icebergs',
  'guess',
  'program',
  'average',
  'marks',
]);

/** The seats of which a value tells something earned. Walls name a seat by its place, and all else by its id. */
function seatsToldOf(value, seats: string[], about?: string): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const owner = value.seat ?? about;
  return Object.entries<any>(value).flatMap(([key, inner]) => {
    if (key === 'rows' && typeof inner === 'object' && !Array.isArray(inner))
      return Object.entries(inner).flatMap(([at, row]) => seatsToldOf(row, seats, seats[at]));
    if (seats.includes(key)) return typeof inner === 'number' ? key : seatsToldOf(inner, seats, key);
    if (owner && EARNED.has(key) && inner !== null) return owner;
    return seatsToldOf(inner, seats, owner);
  });
}

/** A socket that keeps every event, and a way to ask every route that reads. */
async function eavesdropper(room, key: string, seats: string[]) {
  const client = room.socket(key, { seq: 0 });
  await client.first('ready');
  const answers = [];
  return {
    async askAll() {
      const { activities } = (await room.get('activities')).body;
      const perActivity = [
        'results',
        'attempts',
        ...seats.flatMap((seat) => [`boards/${seat}`, `work/${seat}`]),
      ];
      const paths = [
        'state',
        'activities',
        'history',
        'runs',
        'roster',
        'gradebook',
        'gradebook.csv',
        'my-work',
        'lesson',
      ].concat(
        activities.flatMap(({ activityId }) => perActivity.map((path) => `${path}?activity=${activityId}`)),
      );
      for (const path of paths) {
        const { status, body, text } = await room.get(path, key);
        expect(status, path).not.toBe(429);
        // A board or a program does not say whose it is.
        const [, seat] = /^(?:boards|work)\/(\w+)/.exec(path) ?? [];
        if (status === 200) answers.push(seat ? { seat, progress: body } : (body ?? text));
      }
      for (const { activityId } of activities) {
        const { text } = await room.get(`results.csv?activity=${activityId}`, key);
        answers.push(seats.flatMap((seat) => (text.includes(seat) ? { seat, score: text } : [])));
      }
      const latecomer = room.socket(key);
      await latecomer.first('ready');
      answers.push(latecomer.events);
      latecomer.socket.close();
    },
    get told() {
      return seats.filter((seat) => seatsToldOf([client.events, answers], seats).includes(seat));
    },
    get text() {
      return JSON.stringify([client.events, answers]);
    },
  };
}

const solves = (count) =>
  ['staircase', 'corridor', 'maze'].slice(0, count).map((name) => submit(name, SOLUTIONS[name]));
/** What three leaders do, and what the rest of the class does. */
const LESSON = [
  [PREDICT, TWO_HUNTS, [RIGHT], [WRONG]],
  [RESCUE, TWO_HUNTS, saving(2), saving(1)],
  [RACE, TWO_JEWELS, STRAIGHT, RED_ONLY],
  [begin('code'), undefined, solves(2), [...solves(1), submit('maze', [USE])]],
] as const;

test('over a lesson, a make-up and homework, nobody but the host learns more than the podium and their own', async () => {
  const room = await testRoom(TWO_HUNTS);
  const students = await enrol(
    room,
    longNames(7).map((name, index) => ({ name, id: `school-${index}` })),
  );
  const seats = students.map(({ seat }) => seat);
  // The live wall shows the scores of the better half, which here is the podium.
  const [leaders, others, absent] = [students.slice(0, 3), students.slice(3, 6), students[6]];
  const keys = [room.keys.host, others[0].token, room.keys.watch, room.keys.screen];
  const all = await Promise.all(keys.map((key) => eavesdropper(room, key, seats)));
  const [host, classmate, ...audience] = all;
  const screen = await room.join('screen');
  const askAll = () => Promise.all(all.map((each) => each.askAll()));

  const ids = [];
  for (const [command, board, better, lesser] of LESSON) {
    const id = await start(room, command, board);
    ids.push(id);
    for (const student of leaders) await student.play(id, better);
    for (const student of others) await student.play(id, lesser);
    await until(() => screen.wall?.activityId === id && screen.wall.tookPart === 6);
    if (command === RACE) await askAll();
    await finish(room, id);
    await until(() => screen.wall.finished);
  }
  await room.send({ type: 'show-activity', activityId: ids[0] });
  await room.send({ type: 'reopen-activity', activityId: ids[2], due: 1 });
  await absent.play(ids[2], DETOUR);
  const homework = await start(room, { ...RACE, open: true });
  await others[1].play(homework, [move('south')]);
  await askAll();
  await room.send({ type: 'cancel-activity', activityId: ids[2] });
  await room.send(begin('guard', { seed: 1, epochsPerSecond: 0.1 }));
  await until(() => screen.state.game === 'ocean');
  await room.send(place(freeCells(screen.state)[0]), others[2].token);
  await askAll();

  expect(host.told).toEqual(seats);
  expect(classmate.told).toEqual(seats.slice(0, 4));
  for (const { told } of audience) expect(told).toEqual(seats.slice(0, 3));
  expect(host.text).toContain('school-');
  for (const { text } of [classmate, ...audience]) expect(text).not.toContain('school-');
  for (const { text } of audience) expect(text).not.toContain('"mark"');
});

test('nor from a store of version 1.1, whose log has every score', async () => {
  const [{ made, seats: cards }] = releasedRooms;
  const room = roomAt((await testServer({ data: releasedData(2) })).url, made);
  const seats = cards.map(({ seat }) => seat);
  const keys = [room.keys.host, cards[3].token, room.keys.watch];
  const all = await Promise.all(keys.map((key) => eavesdropper(room, key, seats)));
  const screen = await room.join('screen');
  for (const { activityId } of (await room.get('activities')).body.activities) {
    await room.send({ type: 'show-activity', activityId });
    await until(() => screen.wall?.activityId === activityId);
  }
  await Promise.all(all.map((each) => each.askAll()));
  const [host, classmate, spectator] = all;
  // Only the first student has stood on a podium.
  expect([host.told, classmate.told, spectator.told]).toEqual([seats, [seats[0], seats[3]], [seats[0]]]);
});
