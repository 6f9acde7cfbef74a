import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { iconButton } from './icons.ts';

function open(element: Element | undefined): void {
  // It can be opened only once it is on the page, and an older browser has been given its methods.
  const show = (): void => {
    const modal = element?.isConnected ? element.closest('dialog') : undefined;
    if (modal && !modal.open) modal.showModal();
  };
  if (element && 'showModal' in element) queueMicrotask(show);
  else setTimeout(show);
}

/** A click on the backdrop has the dialog itself as its target. */
function closeIfOutside({ target }: Event): void {
  if (target instanceof Element && target.matches('dialog')) target.closest('dialog')?.close();
}

/** A modal dialog that is open for as long as it is rendered. `onClose` should stop rendering it. */
export function dialog(
  title: string,
  content: unknown,
  onClose: () => void,
  size: 'narrow' | 'wide' | 'corner' = 'narrow',
): TemplateResult {
  // Closing it, rather than only removing it, gives the focus back to whatever opened it.
  const close = ({ currentTarget }: Event): void => {
    if (currentTarget instanceof Element) currentTarget.closest('dialog')?.close();
  };
  return html`<dialog
    class=${size}
    aria-label=${title}
    ${ref(open)}
    @close=${onClose}
    @click=${size === 'corner' ? closeIfOutside : nothing}
  >
    <header>
      <h2>${title}</h2>
      ${iconButton('close', msg('Close'), close)}
    </header>
    ${content}
  </dialog>`;
}
