import type { StateAt } from '../../shared/protocol/api.ts';

/** One viewer's private look at the past. It fetches one board at a time, always the latest that was wanted. */
export class Scrubber {
  /** The turn that the viewer has asked for; nothing while they are live. */
  wanted: number | undefined;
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

  goLive(): void {
    this.wanted = this.past = undefined;
    this.onChange();
  }

  async #fetch(): Promise<void> {
    this.#isFetching = true;
    try {
      for (let fetched; this.wanted !== undefined && this.wanted !== fetched;) {
        fetched = this.wanted;
        const past = await this.fetchTurn(fetched);
        if (this.wanted !== undefined) this.past = past;
        this.onChange();
      }
    } catch (error) {
      if (this.wanted !== undefined) this.onFailure(error);
      this.goLive();
    }
    this.#isFetching = false;
  }
}
