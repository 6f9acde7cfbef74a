import { turnOf, type Board } from '../../shared/games/models.ts';
import type { StateAt } from '../../shared/protocol/api.ts';

/** Knows the board just before the one on show: from having seen it, or else by asking the server once. */
export class PreviousBoard {
  #previous: Board | undefined;
  #askedFor: number | undefined;

  constructor(
    private readonly fetchTurn: (turn: number) => Promise<StateAt> | undefined,
    private readonly onFound: () => void,
  ) {}

  /** Notes the board from which a turn was just taken, or forgets, when history has changed. */
  note(previous: Board | undefined): void {
    this.#previous = previous;
    this.#askedFor = undefined;
  }

  before(board: Board): Board | undefined {
    const wanted = turnOf(board) - 1;
    if (this.#previous && turnOf(this.#previous) === wanted) return this.#previous;
    if (this.#askedFor !== wanted) void this.#ask(wanted);
    return undefined;
  }

  async #ask(turn: number): Promise<void> {
    this.#askedFor = turn;
    // Without it an explanation is only shorter, so a failure is not shown.
    const found = await this.fetchTurn(turn)?.catch(() => undefined);
    if (!found || this.#askedFor !== turn) return;
    this.#previous = found.state;
    this.onFound();
  }
}
