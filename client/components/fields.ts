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
