import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { iconButton } from './icons.ts';

function open(element: Element | undefined): void {
  // It can be opened only once it is on the page, which is just after this.
  if (element instanceof HTMLDialogElement) queueMicrotask(() => element.open || element.showModal());
}

/** A modal dialog that is open for as long as it is rendered. `onClose` should stop rendering it. */
export function dialog(
  title: string,
  content: unknown,
  onClose: () => void,
  size: 'narrow' | 'wide' = 'narrow',
): TemplateResult {
  // Closing it, rather than only removing it, gives the focus back to whatever opened it.
  const close = ({ currentTarget }: Event): void => {
    if (currentTarget instanceof Element) currentTarget.closest('dialog')?.close();
  };
  return html`<dialog class=${size} aria-label=${title} ${ref(open)} @close=${onClose}>
    <header>
      <h2>${title}</h2>
      ${iconButton('close', msg('Close'), close)}
    </header>
    ${content}
  </dialog>`;
}
