import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** The system may refuse the lock, or take it back, for a while. */
const ASK_AGAIN_MS = 30_000;

/** Keeps the display on while its host is on show. Browsers allow that only on HTTPS and on localhost. */
export class WakeLock implements ReactiveController {
  #lock: WakeLockSentinel | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostConnected(): void {
    // The browser takes the lock away whenever the tab is hidden.
    document.addEventListener('visibilitychange', this.#request);
    this.#request();
    this.#timer = setInterval(this.#request, ASK_AGAIN_MS);
  }

  hostDisconnected(): void {
    document.removeEventListener('visibilitychange', this.#request);
    clearInterval(this.#timer);
    void this.#lock?.release();
  }

  readonly #request = (): void => {
    if (document.hidden || this.#lock?.released === false || !('wakeLock' in navigator)) return;
    navigator.wakeLock.request('screen').then(
      (lock) => (this.#lock = lock),
      // It is refused on a low battery, and the page works without it.
      () => undefined,
    );
  };
}
