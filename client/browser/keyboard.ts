import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { isPointerFocus } from './focus.ts';

function isTaken(event: KeyboardEvent): boolean {
  const isIn = (selector: string): boolean =>
    event.target instanceof Element && event.target.matches(selector);
  const isTyping = isIn('input:not([type=checkbox], [type=range]), textarea, [contenteditable]');
  // These must not take a clicker's keys. In a list, a letter picks the choice that begins with it.
  const isChoosing =
    (isIn('[type=range]') && /^(Arrow.*|Enter| )$/.test(event.key)) ||
    (isIn('select') && !isPointerFocus() && /^(Arrow.*|Enter|.)$/.test(event.key));
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  return (
    event.defaultPrevented || isTyping || isChoosing || isModified || !!document.querySelector('dialog[open]')
  );
}

/** A key's name in lower case. On a layout without Latin letters, it is the letter that lies there on a Latin one. */
export function keyName({ key, code }: KeyboardEvent): string {
  return (/^[ -~]+$/.test(key) ? key : code.replace(/^Key/, '')).toLowerCase();
}

/** Keys that work anywhere on the page, except in fields and dialogs. `handle` says whether a key was its own. */
export class PageKeys implements ReactiveController {
  constructor(
    host: ReactiveControllerHost,
    private readonly handle: (event: KeyboardEvent) => boolean,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener('keydown', this.#onKey);
  }

  hostDisconnected(): void {
    removeEventListener('keydown', this.#onKey);
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (!isTaken(event) && this.handle(event)) event.preventDefault();
  };
}
