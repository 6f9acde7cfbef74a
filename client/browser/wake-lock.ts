import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Keeps the display on while its host is on show. Browsers allow that only on HTTPS and on localhost. */
export class WakeLock implements ReactiveController {
  #lock: WakeLockSentinel | undefined;

  constructor(host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostConnected(): void {
    // The browser takes the lock away whenever the tab is hidden.
    document.addEventListener('visibilitychange', this.#request);
    this.#request();
  }

  hostDisconnected(): void {
    document.removeEventListener('visibilitychange', this.#request);
    void this.#lock?.release();
  }

  readonly #request = (): void => {
    if (document.hidden || !('wakeLock' in navigator)) return;
    navigator.wakeLock.request('screen').then(
      (lock) => (this.#lock = lock),
      // It is refused on a low battery, and the page works without it.
      () => undefined,
    );
  };
}
