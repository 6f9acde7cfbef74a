import type { Run, StateAt } from '../../shared/protocol/api.ts';

/** One viewer's private look at the past. It fetches one board at a time, always the latest that was wanted. */
export class Scrubber {
  /** The turn that the viewer has asked for; nothing while they are live. */
  wanted: number | undefined;
  /** The earlier run in which that turn lies; nothing for the present one. */
  run: Run | undefined;
  /** The past board on show. */
  past: StateAt | undefined;
  #isFetching = false;

  constructor(
    private readonly fetchTurn: (turn: number) => Promise<StateAt>,
    private readonly onChange: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  seek(turn: number): void {
    this.wanted = turn;
    this.onChange();
    if (!this.#isFetching) void this.#fetch();
  }

  /** Goes to the end of an earlier run, or of the present one. */
  lookInto(run: Run | undefined): void {
    this.goLive();
    this.run = run;
    if (run) this.seek(run.turn);
  }

  goLive(): void {
    this.wanted = this.run = this.past = undefined;
    this.onChange();
  }

  async #fetch(): Promise<void> {
    this.#isFetching = true;
    try {
      for (let turn, run; this.wanted !== undefined && (this.wanted !== turn || this.run !== run);) {
        [turn, run] = [this.wanted, this.run];
        const past = await this.fetchTurn(turn);
        if (this.wanted !== undefined && this.run === run) this.past = past;
        this.onChange();
      }
    } catch (error) {
      if (this.wanted !== undefined) this.onFailure(error);
      this.goLive();
    }
    this.#isFetching = false;
  }
}
