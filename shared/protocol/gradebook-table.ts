import type { ActivityListed, Gradebook } from './api.ts';
import type { Table } from './csv.ts';

/** The words of a grade book's headings. */
export interface GradebookWords {
  readonly name: string;
  readonly average: string;
  readonly id: string;
  /** What an activity is called, with its date. */
  activity(listed: ActivityListed): string;
}

/** The grade book as a table, with the activities that count. An empty cell is no mark, which is not the same as 0. */
export function gradebookTable({ activities, rows }: Gradebook, words: GradebookWords): Table {
  const counted = activities.flatMap((listed, index) => (listed.counts ? { listed, index } : []));
  const headings = counted.map(({ listed }, place) => `${place + 1} ${words.activity(listed)}`);
  return {
    columns: [words.name, ...headings, words.average, words.id],
    rows: rows
      .filter(({ removed, average }) => !removed || average !== null)
      .map(({ name, marks, average, id = '' }) => [
        name,
        ...counted.map(({ index }) => marks[index] ?? null),
        average,
        id,
      ]),
  };
}
