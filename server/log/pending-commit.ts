import type { Receipt } from '../../shared/protocol/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { EntryRow } from '../store/tables.ts';
import type { Answered } from '../store/store.ts';
import type { Head, LogPoint, QueuedCommand, Reducer, Stamp } from './reducer.ts';
import type { SteadyClock } from './steady-clock.ts';
import { TimeSlice } from './time-slice.ts';

/** About what a row takes in the store besides its JSON, with its share of the indexes. */
const ROW_BYTES = 120;

/** The row for a delta, and where it leaves the log. */
export function writeEntry<State, Delta>(
  log: string,
  reducer: Reducer<State, Delta>,
  before: LogPoint<State> | undefined,
  delta: Delta,
  stamp: Stamp,
): { row: EntryRow; position: LogPoint<State> } {
  const seq = before ? before.seq + 1 : 0;
  const state = reducer.next(before?.state, delta, stamp);
  const { turn, rewindTo = null, measures } = reducer.index(before?.state, state, delta);
  const row = {
    log,
    seq,
    time: stamp.time,
    author: stamp.author,
    command_id: null,
    command: null,
    delta: JSON.stringify(delta),
    turn,
    rewind_to: rewindTo,
    measures: measures ? JSON.stringify(measures) : null,
  };
  return { row, position: { seq, time: stamp.time, state } };
}

/** The seq that a command was given when it was first sent, if it is among these entries. */
export function firstAnswer(
  entries: readonly Answered[],
  { id, author, command }: Pick<QueuedCommand<never, never>, 'id' | 'author' | 'command'>,
): number | undefined {
  const first =
    id === undefined ? id : entries.find((entry) => entry.command_id === id && entry.author === author);
  if (first && first.command !== command) {
    throw new Refusal('id-reused', `The id "${id}" was already used for another command.`);
  }
  return first?.seq;
}

/** Whether one of these entries is of a command that its author sent after this one. */
export function isOvertaken(
  entries: readonly Answered[],
  { author, laterIds }: Pick<QueuedCommand<never, never>, 'author' | 'laterIds'>,
): boolean {
  return entries.some((entry) => entry.author === author && laterIds?.includes(entry.command_id ?? ''));
}

/** Entries that have been decided, one on top of another, and not yet committed. */
export class PendingCommit<State, Delta> {
  readonly rows: EntryRow[] = [];
  readonly deltas: Delta[] = [];
  readonly newSecrets: Record<string, string> = {};
  /** About how much the store grows by, for each author. */
  readonly bytesBy = new Map<string, number>();
  readonly #positions: LogPoint<State>[] = [];
  position: LogPoint<State>;
  secrets: ReadonlyMap<string, string>;

  constructor(
    private readonly log: string,
    private readonly reducer: Reducer<State, Delta>,
    private readonly committed: Head<State>,
    private readonly clock: SteadyClock,
  ) {
    this.position = committed;
    this.secrets = committed.secrets;
  }

  /** Decides a command, and adds its entries unless they change nothing. If it throws, nothing is added. */
  async add(queued: QueuedCommand<State, Delta>): Promise<Receipt> {
    const repeated = firstAnswer(this.rows, queued);
    if (repeated !== undefined) return { seq: repeated };
    const { seq, time, state } = this.position;
    const stateAt = async (at: number): Promise<State> =>
      this.#positions[at - this.committed.seq - 1]?.state ?? this.committed.stateAt(at);
    const decision = await queued.decide({ seq, time, state, secrets: this.secrets, stateAt });

    const stamp = { author: queued.author, time: this.clock.now() };
    let position = this.position;
    const written = [];
    const slice = new TimeSlice();
    for (const delta of decision.deltas) {
      if (slice.isOver) await slice.next();
      const entry = writeEntry(this.log, this.reducer, position, delta, stamp);
      position = entry.position;
      written.push(entry);
    }
    const last = written.at(-1);
    const secrets = Object.entries(decision.secrets ?? {}).filter(
      ([name, value]) => (this.secrets.get(name) ?? '') !== value,
    );
    if (!last || (secrets.length === 0 && this.reducer.isSame(state, position.state, decision.deltas)))
      return { seq, unchanged: true };
    last.row.command_id = decision.isFirstStep ? null : (queued.id ?? null);
    last.row.command = queued.command;

    const rows = written.map(({ row }) => row);
    this.#countBytes(queued.author, rows, secrets);
    this.rows.push(...rows);
    this.#positions.push(...written.map((entry) => entry.position));
    this.deltas.push(...decision.deltas);
    this.position = position;
    if (secrets.length > 0) {
      Object.assign(this.newSecrets, Object.fromEntries(secrets));
      // An empty secret is as good as none, and an exhibit empties one for every visitor.
      const changed = new Map([...this.secrets, ...secrets]);
      for (const [name, value] of secrets) if (value === '') changed.delete(name);
      this.secrets = changed;
    }
    return { seq: position.seq };
  }

  #countBytes(author: string, rows: readonly EntryRow[], secrets: readonly [string, string][]): void {
    let bytes = this.bytesBy.get(author) ?? 0;
    for (const { delta, command } of rows) bytes += ROW_BYTES + delta.length + (command?.length ?? 0);
    for (const [name, value] of secrets)
      bytes += Math.max(0, value.length - (this.secrets.get(name)?.length ?? -ROW_BYTES));
    this.bytesBy.set(author, bytes);
  }
}
