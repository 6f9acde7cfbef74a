import { commandHas, isWorkCommand } from '../../shared/room/command-traits.ts';

/** What clients were told about their commands, to be held against what the store has. */
export class Ledger {
  acknowledged = 0;
  readonly outcomes: Record<string, number> = {};
  readonly accepted: Record<string, number> = {};
  readonly #expected = new Map<string, string>();
  readonly #expectedInWork = new Map<string, number>();
  readonly #unknown = new Map<string, number>();
  readonly #problems: string[] = [];

  /** Sends a command to a connection's room, or to its own board, and notes what came of it. */
  async send(connection, command, own?) {
    const log = [connection.link.room, ...(own ? [own.activity.id, connection.seat] : [])].join('/');
    // A command for a seat's work is stored in a log of its own, whose seq its author is not told.
    const isForWork = isWorkCommand(command);
    const what = describe(log, connection.seat ?? connection.role, command);
    try {
      const { seq, unchanged } = await (own ?? connection).send(command);
      if (unchanged) {
        this.outcomes.unchanged = (this.outcomes.unchanged ?? 0) + 1;
        // Its id is not stored, so an earlier sending that was held up may still be applied.
        this.#unknown.set(what, (this.#unknown.get(what) ?? 0) + 1);
        return 'accepted';
      }
      if (isForWork) this.#expectedInWork.set(what, (this.#expectedInWork.get(what) ?? 0) + 1);
      else if (this.#expected.has(`${log}#${seq}`))
        this.#problems.push(`two commands were both given ${log}#${seq}`);
      else this.#expected.set(`${log}#${seq}`, what);
      this.acknowledged++;
      this.accepted[command.type] = (this.accepted[command.type] ?? 0) + 1;
      return 'accepted';
    } catch (error) {
      this.outcomes[error.code] = (this.outcomes[error.code] ?? 0) + 1;
      if (error.code === 'timeout') this.#unknown.set(what, (this.#unknown.get(what) ?? 0) + 1);
      return error.code as string;
    }
  }

  /**
   * Every way in which the store's entries, in order, contradict the clients. It does not go by command ids,
   * which the store keeps unique by itself: an entry must be one that was acknowledged, or one that timed out.
   */
  contradictions(entries) {
    const problems = [...this.#problems];
    const [expected, unknown] = [new Map(this.#expected), new Map(this.#unknown)];
    const inWork = new Map(this.#expectedInWork);
    const heads = new Map<string, number>();
    for (const { log, seq, author, command, command_id: id } of entries) {
      if (seq !== (heads.get(log) ?? -1) + 1) problems.push(`${log} has a gap before ${seq}`);
      heads.set(log, seq);
      if (id === null) continue;
      const stored = JSON.parse(command);
      const what = describe(isWorkCommand(stored) ? log.split('/')[0] : log, author, stored);
      if (expected.get(`${log}#${seq}`) === what) expected.delete(`${log}#${seq}`);
      else if (inWork.get(what) > 0) inWork.set(what, inWork.get(what) - 1);
      else if ((unknown.get(what) ?? 0) > 0) unknown.set(what, unknown.get(what) - 1);
      else problems.push(`doubled, or applied although refused: ${what} at ${seq}`);
    }
    for (const [what, count] of inWork) if (count > 0) problems.push(`lost: ${what}, ${count} times`);
    return [...problems, ...Array.from(expected, ([place, what]) => `lost: ${what} at ${place}`)];
  }
}

function describe(log: string, author: string, command) {
  // The store keeps only a digest of what may hold a secret.
  const fields = commandHas(command, 'secret') ? ['type'] : Object.keys(command).sort();
  return `${log} ${author} ${JSON.stringify(command, fields)}`;
}

export const ALL_ENTRIES = 'select log, seq, author, command, command_id from entries order by log, seq';
