/** A room, or with a parent a seat's own work in an activity. */
export interface LogRow {
  id: string;
  parent: string | null;
}

/** One entry. `command`, `delta` and `measures` are JSON. The last three columns only index the delta. */
export interface EntryRow {
  log: string;
  seq: number;
  time: number;
  author: string;
  /** A command that makes several entries is noted on the last of them. */
  command_id: string | null;
  command: string | null;
  delta: string;
  turn: number;
  rewind_to: number | null;
  measures: string | null;
}

/** The columns of `entries`, in the table's order. */
export const ENTRY_COLUMNS: readonly (keyof EntryRow)[] = [
  'log',
  'seq',
  'time',
  'author',
  'command_id',
  'command',
  'delta',
  'turn',
  'rewind_to',
  'measures',
];

/** The tables, which are the same in SQLite and PostgreSQL. */
export interface Tables {
  meta: { name: string; value: number };
  logs: LogRow;
  entries: EntryRow;
  snapshots: { log: string; seq: number; state: string };
  secrets: { log: string; name: string; value: string };
  presence: { node: string; expires: number; rooms: string };
}
