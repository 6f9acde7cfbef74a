import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Measure } from '../browser/measure.ts';
import { View } from '../components/view.ts';
import { Animator, penOf } from './animator.ts';
import './board.css';
import { paintGround } from './paint-ground.ts';
import type { Scene } from './scene.ts';

/** A scene only to be looked at: no numbers, no cells, no events. */
@customElement('gr-picture')
export class Picture extends View {
  @property({ attribute: false }) scene!: Scene;
  readonly #measure = new Measure(this);

  readonly #animator = new Animator((scene) => {
    const { width, height } = this.#measure;
    const cell = Math.min(width / scene.cols, height / scene.rows) * devicePixelRatio;
    const pen = penOf(this.querySelector('canvas'), cell * scene.cols, cell * scene.rows);
    if (!pen) return undefined;
    const placement = { cell, left: 0, top: 0 };
    paintGround(pen, scene, placement);
    return { pen, placement };
  });

  override render(): TemplateResult {
    return html`<canvas aria-hidden="true"></canvas>`;
  }

  override updated(): void {
    this.#animator.show(this.scene);
  }
}
