import { begin, call, FINISH, move, place, STEP } from './api.ts';
import { USE } from './code.ts';
import { times } from './scope.ts';

const orca = (row) => ({ kind: 'orca', row, col: 0, dRow: 0, dCol: 1 });
const seaLion = (row) => ({ kind: 'sea lion', row, col: 2, dRow: 0, dCol: 0 });

/** Two orcas, each two jumps from a sea lion that stays where it is. An obstacle in column 1 saves one. */
export const TWO_HUNTS = {
  game: 'ocean',
  scenario: JSON.stringify([orca(0), seaLion(0), orca(2), seaLion(2)]),
};
/** Nothing saves 0 and the computer 2, so one survivor is marked 50. */
export const RESCUE = begin('rescue', { from: 'present', obstacles: 2, epochs: 2, seconds: null });
export const saving = (count: number) => [
  ...times(count, (nth) => place({ row: nth * 2, col: 1 })),
  STEP,
  STEP,
];

/** On that ocean, the first orca goes to (0, 1), and one epoch later it eats animal 2. */
export const PREDICT = begin('predict', { animal: 1, epochs: 1, seconds: null });
export const RIGHT = { type: 'guess', guess: { row: 0, col: 1 } };
export const WRONG = { type: 'guess', guess: { row: 5, col: 5 } };

/** Jewels of 100 and 10 in a row, which take 5 commands. */
export const TWO_JEWELS = {
  game: 'jewels',
  scenario: [
    'ME -- JR -- JB',
    ...times(4, () => '-- -- -- -- --'),
    'Level 1 | Energy 20 | Bag total items: 0 | Bag total value: 0',
  ].join('\n'),
};
export const RACE = begin('race', { from: 'present', seconds: null });
const [EAST, WEST, COLLECT] = [move('east'), move('west'), { type: USE.do }];
/** The red jewel alone: half of 100 / 110 is 45. */
export const RED_ONLY = [EAST, COLLECT];
/** Both in 5 commands: 100. */
export const STRAIGHT = [...RED_ONLY, EAST, EAST, COLLECT];
/** Both in 7 commands: 50 + 50 × 5 / 7 is 86. */
export const DETOUR = [EAST, WEST, ...STRAIGHT];

/** A seat that plays over HTTP, and so is never online. */
export function playerAt(room, { seat, token }) {
  return {
    seat,
    token,
    get: (path: string) => room.get(path, token),
    /** Sends commands that have to be accepted, to an activity. */
    async play(activityId: string, ...commands) {
      for (const command of commands.flat()) {
        const { status, text, code } = await room.post('commands', { board: activityId, command }, token);
        if (status !== 200) throw Object.assign(new Error(text), { code });
      }
    },
  };
}

/** Puts students on a room's class list, and redeems their cards. */
export async function enrol(room, names) {
  const cards = (await room.post('roster', { names })).body.seats;
  const students = [];
  for (const card of cards) {
    const { token } = (await call(room.url, 'api/join', { body: { code: card.code } })).body;
    students.push({ ...card, ...playerAt(room, { seat: card.seat, token }) });
  }
  return students;
}

/** Starts an activity, on a fresh board if one is given, and gives its id. */
export async function start(room, command, board?: object) {
  if (board) await room.put('board', board);
  await room.send(command);
  return (await room.get('activities')).body.activities.at(-1).activityId as string;
}

export const finish = (room, activityId: string) => room.send({ ...FINISH, activityId });

/** The rows of the downloaded grade book, without its headings. */
export const gradebookRows = async (room) =>
  (await room.get('gradebook.csv')).text.trim().split('\n').slice(1);

/** These fields of an activity's results, by name. */
export async function resultsBy(room, activityId: string, ...fields: string[]) {
  const { results } = (await room.get(`results?activity=${activityId}`)).body;
  return results.map((result) => [result.name, ...fields.map((field) => result[field])]);
}
