const RETRY_MS = 500;

/** One timer for whatever is due next. Call {@link reset} whenever the answer to `dueAt` may have changed. */
export class Alarm {
  #timer: NodeJS.Timeout | undefined;
  #setFor: number | undefined;
  #isRinging = false;
  #notBefore = 0;

  constructor(
    private readonly dueAt: () => number | undefined,
    private readonly ring: () => Promise<unknown>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  reset(): void {
    const at = this.#isRinging ? undefined : this.dueAt();
    if (at === this.#setFor) return;
    clearTimeout(this.#timer);
    this.#setFor = at;
    if (at === undefined) return;
    this.#timer = setTimeout(
      () => void this.#ring(),
      Math.max(0, Math.ceil(Math.max(at, this.#notBefore) - Date.now())),
    );
  }

  async #ring(): Promise<void> {
    this.#isRinging = true;
    this.#setFor = undefined;
    try {
      await this.ring();
    } catch (error) {
      this.#notBefore = Date.now() + RETRY_MS;
      this.onFailure(error);
    }
    this.#isRinging = false;
    this.reset();
  }
}
