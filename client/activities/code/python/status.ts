import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { View } from '../../../components/view.ts';
import { python } from './python.ts';
import './python.css';

/** Has Python downloaded, and says how far that has got, or why there is none. It is empty once Python is ready. */
@customElement('gr-python-status')
export class PythonStatus extends View {
  #stop = (): void => {};

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stop = python.changed.listen(() => this.requestUpdate());
    void python.prepare();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stop();
  }

  override render(): TemplateResult | typeof nothing {
    switch (python.status) {
      case 'downloading':
        return html`<label>${msg('Loading Python…')}<progress .value=${python.progress}></progress></label>`;
      case 'starting':
        return html`<label>${msg('Starting Python…')}<progress></progress></label>`;
      case 'offline':
        return html`<p class="problem" role="alert">
          ${msg('Python could not be loaded. Check the Wi-Fi, and press Run.')}
        </p>`;
      case 'unsupported':
        return html`<p class="problem" role="alert">
          ${msg('This device cannot run Python. Use a newer browser, or work with blocks.')}
        </p>`;
      default:
        return nothing;
    }
  }
}
