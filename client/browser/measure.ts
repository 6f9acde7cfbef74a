import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Whether its user has asked for as little movement as possible. */
export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** The size of its host, which is redrawn when that, or the colour scheme, changes. */
export class Measure implements ReactiveController {
  width = 0;
  height = 0;
  readonly scheme = matchMedia('(prefers-color-scheme: dark)');
  readonly #observer = new ResizeObserver(([entry]) => {
    this.width = entry?.contentRect.width ?? 0;
    this.height = entry?.contentRect.height ?? 0;
    this.#redraw();
  });

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(this.host);
    this.scheme.addEventListener('change', this.#redraw);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.scheme.removeEventListener('change', this.#redraw);
  }

  readonly #redraw = (): void => this.host.requestUpdate();
}
