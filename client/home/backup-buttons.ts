import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ownerKey } from '../browser/storage.ts';
import { icon } from '../components/icons.ts';
import { View } from '../components/view.ts';
import { explainError } from '../locales/refusals.ts';
import { restoreBackup, saveBackup } from './owner-calls.ts';

/** The owner's way to save a backup, or on a server with no rooms to restore one. It sends `restored` after that. */
@customElement('gr-backup-buttons')
export class BackupButtons extends View {
  @property({ type: Boolean }) hasRooms = false;
  @state() private isBusy = false;
  @state() private refusal: (() => string) | undefined;

  override render(): TemplateResult {
    const control = this.hasRooms
      ? html`<button ?disabled=${this.isBusy} @click=${() => this.#attempt(saveBackup(ownerKey.get()))}>
          ${icon('download')}${msg('Save a backup')}
        </button>`
      : html`<label class="button file"
          >${msg('Restore a backup')}<input
            class="unseen"
            type="file"
            ?disabled=${this.isBusy}
            @change=${this.#restore}
        /></label>`;
    const advice = this.hasRooms
      ? msg('It holds every room, with names, cards and marks. Keep it private.')
      : msg('This server has no rooms yet. A backup from another computer brings its rooms here.');
    return html`${control}
      <p class="aside" role="status">${this.isBusy ? msg('Working…') : advice}</p>
      <p class="problem" role="alert">${this.refusal?.()}</p>`;
  }

  async #restore({ target }: Event): Promise<void> {
    if (!(target instanceof HTMLInputElement) || !target.files?.[0]) return;
    await this.#attempt(restoreBackup(ownerKey.get(), target.files[0]));
    target.value = '';
    this.dispatchEvent(new Event('restored'));
  }

  async #attempt(work: Promise<void>): Promise<void> {
    [this.isBusy, this.refusal] = [true, undefined];
    await work.catch((error: unknown) => (this.refusal = () => explainError(error)));
    this.isBusy = false;
  }
}
