import { updateWhenLocaleChanges } from '@lit/localize';
import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { Session } from '../session/session.ts';

/** An element that follows the page's language. It has no shadow root, so labels and ids work across elements. */
export class View extends LitElement {
  constructor() {
    super();
    updateWhenLocaleChanges(this);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** An element that is drawn again whenever its session changes. It keeps one session all its life. */
export class RoomView extends View {
  @property({ attribute: false }) session!: Session;
  #stops: (() => void)[] = [];

  /** Begins whatever else the element listens to, and gives the ways to stop. */
  protected listen(): (() => void)[] {
    return [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stops = [this.session.changed.listen(() => this.requestUpdate()), ...this.listen()];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const stop of this.#stops) stop();
  }
}
