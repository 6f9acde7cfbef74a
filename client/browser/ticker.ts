import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Redraws its host at an interval, after running `tick`, for as long as the host is on the page. */
export class Ticker implements ReactiveController {
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly everyMs: number,
    private readonly tick: () => void = () => {},
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#timer = setInterval(() => {
      this.tick();
      this.host.requestUpdate();
    }, this.everyMs);
  }

  hostDisconnected(): void {
    clearInterval(this.#timer);
  }
}
