import { customElement } from 'lit/decorators.js';
import './fit.css';

const STEP = 0.05;
/** What has been made smaller is tried at its full size again this often. */
const REGROW_MS = 1000;

/**
 * A box that makes its content fit, by one rule. Text shrinks, down to the scale `--least-scale`. A part with
 * `data-gives-way="0.8"` is left out if the text would have to be smaller than that scale, and the highest goes first.
 */
@customElement('gr-fit')
export class Fit extends HTMLElement {
  readonly #resizes = new ResizeObserver(() => this.#fit());
  readonly #changes = new MutationObserver(() => {
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#check(false));
  });
  #frame = 0;
  #timer: ReturnType<typeof setInterval> | undefined;
  #isReduced = false;

  connectedCallback(): void {
    this.#resizes.observe(this);
    this.#changes.observe(this, { childList: true, characterData: true, subtree: true });
    this.#timer = setInterval(() => this.#check(this.#isReduced), REGROW_MS);
  }

  disconnectedCallback(): void {
    this.#resizes.disconnect();
    this.#changes.disconnect();
    clearInterval(this.#timer);
  }

  get #overflows(): boolean {
    return this.scrollHeight > this.clientHeight + 1 || this.scrollWidth > this.clientWidth + 1;
  }

  #check(mayGrow: boolean): void {
    this.#frame = 0;
    if (mayGrow || this.#overflows) this.#fit();
  }

  #fitsAt(scale: number): boolean {
    this.style.fontSize = `${scale}em`;
    return !this.#overflows;
  }

  #fit(): void {
    const least = Number(getComputedStyle(this).getPropertyValue('--least-scale'));
    const optional = [...this.querySelectorAll<HTMLElement>('[data-gives-way]')]
      .map((part) => ({ part, at: Number(part.dataset['givesWay']) }))
      .sort((a, b) => b.at - a.at);
    for (const { part } of optional) part.toggleAttribute('data-left-out', false);
    const leftOut = optional.filter(({ part, at }) =>
      part.toggleAttribute('data-left-out', !this.#fitsAt(at)),
    );
    let scale = 1;
    while (!this.#fitsAt(scale) && scale - STEP >= least) scale -= STEP;
    this.#isReduced = scale < 1 || leftOut.length > 0;
  }
}
