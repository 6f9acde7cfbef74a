import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import { cue } from './cue.ts';
import './banner.css';

/** Words across the board that the back row cannot miss. News goes away, and an ending stays at the edge. */
export interface Banner {
  readonly mood: 'victory' | 'defeat' | 'news';
  readonly text: string;
}

const FLAKES = 36;

/** Paper that falls once over whatever holds it. */
export function confetti(): TemplateResult {
  const flake = (_: unknown, index: number): TemplateResult =>
    html`<i
      .style=${`--hue:${index * 47};--x:${(index * 37) % 100}%;--delay:${((index * 7) % 18) / 12}s`}
    ></i>`;
  return html`<div class="confetti" aria-hidden="true">${Array.from({ length: FLAKES }, flake)}</div>`;
}

/** A banner over a stage. The status says the same in words, so a screen reader skips it. */
export function bannerSign(banner: Banner | undefined): unknown {
  if (!banner) return nothing;
  const { mood, text } = banner;
  return keyed(
    text,
    html`<div class="banner ${mood}" aria-hidden="true" ${ref(cue(mood))}>
      ${mood === 'victory' ? confetti() : nothing}<b>${text}</b>
    </div>`,
  );
}
