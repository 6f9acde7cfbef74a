import type { ReactiveController, ReactiveControllerHost } from 'lit';

function isTaken(event: KeyboardEvent): boolean {
  const field = 'input:not([type=checkbox], [type=range]), textarea, select, [contenteditable]';
  const { target } = event;
  const isInField = target instanceof Element && target.matches(field);
  const isSliding =
    target instanceof Element && target.matches('[type=range]') && event.key.startsWith('Arrow');
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  return (
    event.defaultPrevented || isInField || isSliding || isModified || !!document.querySelector('dialog[open]')
  );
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
