// The fields of settings and dialogs, which a player's page does not load at first.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { submitted } from './fields.ts';

/** A labelled checkbox. */
export function toggle(label: string, isOn: boolean, onToggle: (isOn: boolean) => unknown): TemplateResult {
  return html`<label class="toggle">
    <input type="checkbox" .checked=${live(isOn)} @change=${() => onToggle(!isOn)} />${label}
  </label>`;
}

/**
 * A labelled whole number. It reports only values within its bounds, and says so beside any other. With `blank`, it
 * may be left empty, which then shows that word.
 */
export function numberField(
  label: string,
  value: number | undefined,
  [min, max]: readonly [number, number],
  onChange: (value: number) => unknown,
  blank?: { readonly word: string; onEmpty(): unknown },
): TemplateResult {
  const change = ({ target }: Event): void => {
    if (!(target instanceof HTMLInputElement) || !target.validity.valid) return;
    if (target.value) onChange(target.valueAsNumber);
    else blank?.onEmpty();
  };
  return html`<label class="field number">
    <span>${label}</span>
    <input
      type="number"
      min=${min}
      max=${max}
      ?required=${!blank}
      placeholder=${blank?.word ?? nothing}
      .value=${String(value ?? '')}
      @change=${change}
    />
    <small aria-hidden="true" data-text=${msg(str`Give a whole number from ${min} to ${max}.`)}></small>
  </label>`;
}

/** Whether every field in a part of the page has a value that it accepts. If not, it shows the first that has none. */
export function checkFields(container: Element | null): boolean {
  const wrong = container?.querySelector<HTMLInputElement>('input[type=number]:invalid');
  wrong?.closest('details')?.setAttribute('open', '');
  return wrong?.reportValidity() ?? true;
}

const LARGEST_SEED = 2 ** 31 - 1;

/** The seed that repeats a board or a puzzle. Left empty, each is a new one. */
export function seedField(
  seed: number | undefined,
  onChange: (seed: number | undefined) => unknown,
): TemplateResult {
  return numberField(msg('Seed'), seed, [0, LARGEST_SEED], onChange, {
    word: msg('any'),
    onEmpty: () => onChange(undefined),
  });
}

/** A form for a player's name. An empty name brings back the generated one. */
export function renameForm(name: string, longest: number, onRename: (name: string) => void): TemplateResult {
  return html`<form class="row link" @submit=${(event: Event) => onRename(submitted(event)('name'))}>
    <label class="field stacked">
      <span>${msg('Name')}</span>
      <input name="name" maxlength=${longest} autocomplete="off" .defaultValue=${name} />
    </label>
    <button>${msg('Rename')}</button>
  </form>`;
}
