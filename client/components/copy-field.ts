import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { icon } from './icons.ts';
import { View } from './view.ts';

/** `navigator.clipboard` does not exist on plain HTTP, where the older way still works. */
async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand('copy');
  }
}

/** A labelled text with a button that copies it. */
@customElement('gr-copy-field')
export class CopyField extends View {
  @property() label = '';
  @property() text = '';
  /** Hides the text, because the page may be projected. */
  @property({ type: Boolean }) secret = false;
  /** Another button, after the one that copies. */
  @property({ attribute: false }) action: unknown;
  @state() private copied = '';
  @query('input') private field!: HTMLInputElement;

  override render(): TemplateResult {
    const { label, text } = this;
    const isCopied = this.copied === text;
    return html`<div class="row link" role="group" aria-label=${label}>
      <label class="field stacked"
        ><span>${label}</span><input type=${this.secret ? 'password' : 'text'} readonly .value=${text}
      /></label>
      <button @click=${this.#copy}>
        ${icon(isCopied ? 'check' : 'copy')}${isCopied ? msg('Copied') : msg('Copy')}
      </button>
      ${this.action}
    </div>`;
  }

  async #copy(): Promise<void> {
    const { field } = this;
    const { type } = field;
    // A browser will not copy from a field whose text it hides.
    field.type = 'text';
    if (await copy(field)) this.copied = this.text;
    field.type = type;
  }
}
