// A class's grade book after one year and after ten.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { begin, FINISH, metric } from '../../support/api.ts';
import {
  enrol,
  PREDICT,
  RACE,
  RED_ONLY,
  RESCUE,
  RIGHT,
  saving,
  TWO_HUNTS,
  TWO_JEWELS,
} from '../../support/class.ts';
import { SOLUTIONS, submit } from '../../support/code.ts';
import { longNames } from '../../support/names.ts';
import { serverProcess } from '../../support/processes.ts';
import { cleanUp, times, until } from '../../support/scope.ts';
import { timed } from '../figures.ts';
import { bystanderOf, compare, SLOWEST, UNPACED } from './compare.ts';

const ACTIVITIES_A_YEAR = 120;
const ROUNDS = [
  [TWO_HUNTS, PREDICT, [RIGHT]],
  [TWO_HUNTS, RESCUE, saving(1)],
  [TWO_JEWELS, RACE, RED_ONLY],
  [TWO_JEWELS, begin('code', { challenges: ['staircase'] }), [submit('staircase', SOLUTIONS.staircase)]],
] as const;

/** A room on a server of its own. All 30 students play every activity, and so does one new stray seat. */
async function taughtFor(years: number) {
  const server = await serverProcess([...UNPACED, '--limit-idle-seconds', '1', '--log-level', 'error']);
  const room = await server.room();
  const students = await enrol(
    room,
    longNames(30).map((name, index) => ({ name, id: `student${index}@school.example` })),
  );
  await room.send({ type: 'configure', locked: false });
  for (const index of times(years * ACTIVITIES_A_YEAR, Number)) {
    const [board, command, moves] = ROUNDS[index % ROUNDS.length];
    const stray = (await room.post('seats')).body;
    await room.put('board', board);
    await room.send(command);
    await Promise.all(
      [...students, stray].map(async ({ token }) => {
        for (const move of moves) await room.post('commands', { board: 'own', command: move }, token);
      }),
    );
    await room.send(FINISH);
  }
  const { rows } = (await room.get('gradebook')).body;
  const marks = rows.flatMap((row) => Object.keys(row.marks)).length;
  if (marks < 31 * years * ACTIVITIES_A_YEAR) throw new Error(`The grade book has only ${marks} marks.`);
  await server.run.stop('SIGTERM');
  const diskBytes = statSync(join(server.data, 'gridroom.db')).size;
  await server.start();
  return { server, room, diskBytes };
}

export async function years() {
  const classes = [await taughtFor(1), await taughtFor(10)];
  const label = (what: string) => `${what}: 1 and 10 years, each of 120 activities and 120 stray seats`;
  const opening = async (side) => {
    const { server, room } = classes[side];
    await until(async () => (await metric(server.url, 'rooms')) === 0);
    return timed(() => room.get('gradebook'));
  };
  const rows = [
    await compare(
      label('A grade book, KB'),
      1,
      async (side) => Buffer.byteLength((await classes[side].room.get('gradebook')).text) / 1000,
    ),
    await compare(label('Opening it, ms'), 5, opening),
    await compare(label('The store, MB'), 1, async (side) => classes[side].diskBytes / 1e6),
  ];
  const [, { server, room }] = classes;
  await until(async () => (await metric(server.url, 'rooms')) === 0);
  const bystander = await bystanderOf(server);
  rows.push(
    await compare(`${SLOWEST} the grade book of 10 years`, 3, (side) =>
      bystander(() => (side ? room.get('gradebook') : sleep(200))),
    ),
  );
  await cleanUp();
  return rows;
}
