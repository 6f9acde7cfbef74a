import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Whether its user has asked for as little movement as possible. */
export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** The size of its host, which is redrawn when that or its {@link look} changes. */
export class Measure implements ReactiveController {
  width = 0;
  height = 0;
  /** Rises when the colour scheme changes or the typeface has loaded, after which a canvas has to be painted again. */
  look = 0;
  readonly #scheme = matchMedia('(prefers-color-scheme: dark)');
  readonly #observer = new ResizeObserver(([entry]) => {
    this.width = entry?.contentRect.width ?? 0;
    this.height = entry?.contentRect.height ?? 0;
    this.host.requestUpdate();
  });

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(this.host);
    this.#scheme.addEventListener('change', this.#restyle);
    document.fonts.addEventListener('loadingdone', this.#restyle);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#scheme.removeEventListener('change', this.#restyle);
    document.fonts.removeEventListener('loadingdone', this.#restyle);
  }

  readonly #restyle = (): void => {
    this.look++;
    this.host.requestUpdate();
  };
}
