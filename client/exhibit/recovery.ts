import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Session } from '../session/session.ts';

const LOOK_EVERY_MS = 30_000;

/** Reloads an exhibit's page after an error of its own, since nobody is there to. It waits until the server answers, or the browser would stay on its page of errors. */
export class Recovery implements ReactiveController {
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    host: ReactiveControllerHost,
    private readonly session: () => Session | undefined,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    for (const failure of ['error', 'unhandledrejection']) addEventListener(failure, this.#onFailure);
  }

  hostDisconnected(): void {
    for (const failure of ['error', 'unhandledrejection']) removeEventListener(failure, this.#onFailure);
    clearInterval(this.#timer);
  }

  readonly #onFailure = (event: Event): void => {
    // A notice of the browser's own, such as one about layout, has no error.
    if (event instanceof ErrorEvent && !event.error) return;
    this.#timer ??= setInterval(() => {
      const connection = this.session()?.connection;
      if (connection?.status === 'live' && connection.room.exhibit) location.reload();
    }, LOOK_EVERY_MS);
  };
}
