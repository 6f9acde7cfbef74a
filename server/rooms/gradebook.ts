import type { Score } from '../../shared/activities/scores.ts';
import type { Gradebook } from '../../shared/protocol/api.ts';
import type { Table } from '../output/csv.ts';
import { shownNames } from './names.ts';
import type { Room } from './room.ts';

/** Every seat's mark in every finished activity. */
export async function gradebookOf(room: Room): Promise<Gradebook> {
  const activities = [];
  const columns: Map<string, Score>[] = [];
  for (const { listed, startedWith, end } of await room.record.all()) {
    if (!end) continue;
    activities.push({ ...listed, startedWith });
    columns.push(
      new Map(
        end.results.flatMap(({ seat, tookPart, rank: _, ...mark }) => (tookPart ? [[seat, mark]] : [])),
      ),
    );
  }
  const { seats } = room.state;
  const names = shownNames(seats, room.log.secrets);
  const rows = seats.map(({ id, alias, removed }) => ({
    seat: id,
    name: names[id] ?? alias,
    removed,
    marks: columns.map((marks) => marks.get(id) ?? null),
  }));
  return { activities, rows };
}

/** The grade book as a table. An empty cell means that the student took no part, and nothing else. */
export function gradebookTable({ activities, rows }: Gradebook): Table {
  const headings = activities.map(
    ({ activity, startedAt }, index) =>
      `${index + 1} ${activity} ${new Date(startedAt).toISOString().slice(0, 10)}`,
  );
  return {
    columns: ['name', ...headings],
    rows: rows.map(({ name, marks }) => [name, ...marks.map((mark) => mark && (mark.score ?? 'unfinished'))]),
  };
}
