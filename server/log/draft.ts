import { Refusal } from '../../shared/refusal.ts';
import type { EntryRow } from '../store/schema.ts';
import type { Answered } from '../store/store.ts';
import type { Head, Position, QueuedCommand, Reducer, Stamp } from './reducer.ts';
import type { SteadyClock } from './steady-clock.ts';
import { TimeSlice } from './time-slice.ts';

/** The row for a delta, and where it leaves the log. */
export function writeEntry<State, Delta>(
  log: string,
  reducer: Reducer<State, Delta>,
  before: Position<State> | undefined,
  delta: Delta,
  stamp: Stamp,
): { row: EntryRow; position: Position<State> } {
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

/** Entries that have been decided, one on top of another, and not yet committed. */
export class Draft<State, Delta> {
  readonly rows: EntryRow[] = [];
  readonly deltas: Delta[] = [];
  readonly newSecrets: Record<string, string> = {};
  readonly #positions: Position<State>[] = [];
  position: Position<State>;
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

  /** Decides a command and gives the seq that it will have. If it throws, the draft is as it was. */
  async add(queued: QueuedCommand<State, Delta>): Promise<number> {
    const repeated = firstAnswer(this.rows, queued);
    if (repeated !== undefined) return repeated;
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
    if (!last) return seq;
    last.row.command_id = queued.id ?? null;
    last.row.command = queued.command;

    this.rows.push(...written.map(({ row }) => row));
    this.#positions.push(...written.map((entry) => entry.position));
    this.deltas.push(...decision.deltas);
    this.position = position;
    if (decision.secrets) {
      Object.assign(this.newSecrets, decision.secrets);
      this.secrets = new Map([...this.secrets, ...Object.entries(decision.secrets)]);
    }
    return position.seq;
  }
}
