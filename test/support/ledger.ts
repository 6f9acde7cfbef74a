import { isRoundCommand } from '../../shared/activities/models.ts';

/** What clients were told about their commands, to be held against what the store has. */
export class Ledger {
  acknowledged = 0;
  readonly outcomes: Record<string, number> = {};
  readonly accepted: Record<string, number> = {};
  readonly #expected = new Map<string, string>();
  readonly #unknown = new Map<string, number>();
  readonly #problems: string[] = [];

  /** Sends a command to a connection's room, or to its own board, and notes what came of it. */
  async send(connection, command, own?) {
    const log = [connection.link.room, ...(own ? [own.contest.id, connection.seat] : [])].join('/');
    const what = describe(log, connection.seat ?? connection.role, command);
    try {
      const { seq, unchanged } = await (own ?? connection).send(command);
      if (unchanged) {
        this.outcomes.unchanged = (this.outcomes.unchanged ?? 0) + 1;
        // Its id is not stored, so an earlier sending that was held up may still be applied.
        this.#unknown.set(what, (this.#unknown.get(what) ?? 0) + 1);
        return 'accepted';
      }
      if (this.#expected.has(`${log}#${seq}`))
        this.#problems.push(`two commands were both given ${log}#${seq}`);
      this.#expected.set(`${log}#${seq}`, what);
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
    const heads = new Map<string, number>();
    for (const { log, seq, author, command, command_id: id } of entries) {
      if (seq !== (heads.get(log) ?? -1) + 1) problems.push(`${log} has a gap before ${seq}`);
      heads.set(log, seq);
      if (id === null) continue;
      const what = describe(log, author, JSON.parse(command));
      if (expected.get(`${log}#${seq}`) === what) expected.delete(`${log}#${seq}`);
      else if ((unknown.get(what) ?? 0) > 0) unknown.set(what, unknown.get(what) - 1);
      else problems.push(`doubled, or applied although refused: ${what} at ${seq}`);
    }
    return [...problems, ...Array.from(expected, ([place, what]) => `lost: ${what} at ${place}`)];
  }
}

function describe(log: string, author: string, command) {
  // The store keeps only a digest of what may hold a secret.
  const fields =
    command.type === 'rename' || isRoundCommand(command) ? ['type'] : Object.keys(command).sort();
  return `${log} ${author} ${JSON.stringify(command, fields)}`;
}

export const ALL_ENTRIES = 'select log, seq, author, command, command_id from entries order by log, seq';
