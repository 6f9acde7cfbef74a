import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { dialog } from '../components/dialog.ts';
import { Lazy } from '../components/lazy.ts';
import { nameTag } from '../components/name-tag.ts';
import { SessionView } from '../session/session-view.ts';

const ACTIONS = new Lazy(() => import('./seat-actions.ts'));

/** A player's own name. It opens what they can do about their seat. */
@customElement('gr-me')
export class Me extends SessionView {
  @state() private isOpen = false;

  override render(): TemplateResult | typeof nothing {
    const { seat, room } = this.session.connection;
    const own = room.seats.find(({ id }) => id === seat);
    if (!own) return nothing;
    return html`<button class="me" title=${msg('Your seat')} @click=${() => (this.isOpen = true)}>
        ${nameTag(this.session.whoIs(own.id))}
      </button>
      ${
        this.isOpen
          ? dialog(
              msg('Your seat'),
              ACTIONS.render((module) =>
                module.seatActions(this.session, own, () => this.querySelector('dialog')?.close()),
              ),
              () => (this.isOpen = false),
            )
          : nothing
      }`;
  }
}
