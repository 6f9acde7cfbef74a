import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

/** The value of the field that an event came from. */
export function valueOf({ target }: Event): string {
  const isField =
    target instanceof HTMLInputElement ||
    target instanceof HTMLSelectElement ||
    target instanceof HTMLTextAreaElement;
  return isField ? target.value : '';
}

/** Keeps a form from being submitted, and gives what is in its fields. */
export function submitted(event: Event): (name: string) => string {
  event.preventDefault();
  const data = event.target instanceof HTMLFormElement ? new FormData(event.target) : new FormData();
  return (name) => {
    const value = data.get(name);
    return typeof value === 'string' ? value : '';
  };
}

/** A labelled list to choose from. A value that is not in the list is added to it, so that it is not misreported. */
export function choice<Value>(
  label: string,
  options: readonly (readonly [Value, string])[],
  chosen: Value,
  onChoose: (value: Value) => unknown,
): TemplateResult {
  const all = options.some(([value]) => value === chosen)
    ? options
    : [...options, [chosen, String(chosen)] as const];
  const choose = (event: Event): void => {
    const option = all[Number(valueOf(event))];
    if (option) onChoose(option[0]);
  };
  return html`<label class="field">
    <span>${label}</span>
    <select @change=${choose}>
      ${all.map(([value, text], index) => html`<option value=${index} .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}

/** A labelled checkbox. */
export function toggle(label: string, isOn: boolean, onToggle: (isOn: boolean) => unknown): TemplateResult {
  return html`<label class="toggle">
    <input type="checkbox" .checked=${live(isOn)} @change=${() => onToggle(!isOn)} />${label}
  </label>`;
}

/** A labelled whole number. It reports only values within its bounds. */
export function numberField(
  label: string,
  value: number | undefined,
  [min, max]: readonly [number, number],
  onChange: (value: number) => unknown,
): TemplateResult {
  const change = ({ target }: Event): void => {
    if (target instanceof HTMLInputElement && target.reportValidity() && target.value)
      onChange(target.valueAsNumber);
  };
  return html`<label class="field">
    <span>${label}</span>
    <input type="number" min=${min} max=${max} .value=${String(value ?? '')} @change=${change} />
  </label>`;
}

/** A form for a player's name. An empty name brings back the generated one. */
export function renameForm(name: string, onRename: (name: string) => void): TemplateResult {
  return html`<form class="row link" @submit=${(event: Event) => onRename(submitted(event)('name'))}>
    <label class="field stacked">
      <span>${msg('Name')}</span>
      <input name="name" maxlength="40" autocomplete="off" .defaultValue=${name} />
    </label>
    <button>${msg('Rename')}</button>
  </form>`;
}
