import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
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
