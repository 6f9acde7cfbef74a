import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { decodeText } from '../../shared/scenario/decode.ts';
import { checkLength } from '../../shared/scenario/limits.ts';
import { submitted, valueOf } from '../components/fields.ts';
import { fetchScenario } from './fetch-scenario.ts';

/** A way to get a scenario's text, which may take a while, and may throw in plain words. */
export type Reading = () => Promise<string>;

function textOf(bytes: Uint8Array): string {
  checkLength(bytes.length);
  return decodeText(bytes);
}

/** The reading of a file that was picked or dropped. */
export function fileReading(file: Blob): Reading {
  return async () => {
    checkLength(file.size);
    return textOf(new Uint8Array(await file.arrayBuffer()));
  };
}

/** Whether an edit of a field has put text into it, rather than only a space or a line end. */
function isInsertion(event: Event): boolean {
  return (
    event instanceof InputEvent && (event.inputType.startsWith('insertFrom') || /\S/.test(event.data ?? ''))
  );
}

/** The three ways to bring a scenario: a file, a paste and a URL. */
export function scenarioSources(
  read: (reading: Reading) => Promise<void>,
  onPaste: (text: string, isInserted: boolean) => void,
): TemplateResult {
  const onPick = ({ target }: Event): void => {
    if (!(target instanceof HTMLInputElement) || !target.files?.[0]) return;
    // Emptied afterwards, so that picking the same file again, once mended, is a change.
    void read(fileReading(target.files[0])).then(() => (target.value = ''));
  };
  const onUrl = (event: Event): void => {
    const url = submitted(event)('url').trim();
    void read(async () => textOf(await fetchScenario(url)));
  };
  return html`
    <label class="button drop"
      >${msg('Choose a file, or drop it here')}<input class="unseen" type="file" @change=${onPick}
    /></label>
    <label class="field stacked"
      ><span>${msg('Or paste it')}</span
      ><textarea
        rows="4"
        spellcheck="false"
        @input=${(event: Event) => onPaste(valueOf(event), isInsertion(event))}
      ></textarea>
    </label>
    <form class="row link" @submit=${onUrl}>
      <label class="field stacked"
        ><span>${msg('Or give its address')}</span
        ><input name="url" inputmode="url" required placeholder="https://"
      /></label>
      <button>${msg('Load')}</button>
    </form>
  `;
}
