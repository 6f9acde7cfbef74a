import type { PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { View } from '../components/view.ts';
import type { Session } from './session.ts';

/** An element that is drawn again whenever its session changes. It keeps one session all its life. */
export class SessionView extends View {
  @property({ attribute: false }) session!: Session;
  #stops: (() => void)[] = [];

  /** Begins whatever else the element listens to, and gives the ways to stop. */
  protected listen(): (() => void)[] {
    return [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.#startListening();
  }

  /** An element that was on the page before its code has no properties until its first update. */
  protected override update(changes: PropertyValues): void {
    if (!this.hasUpdated && this.isConnected) this.#startListening();
    super.update(changes);
  }

  #startListening(): void {
    this.#stops = [this.session.changed.listen(() => this.requestUpdate()), ...this.listen()];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const stop of this.#stops) stop();
  }
}
