const CONTROLS = 'button, select, input, a[href]';

let isPointing = false;
let cameByPointer = false;
/** What the keyboard has put the focus on, and all that was around it then, the nearest first. */
let held: { readonly element: HTMLElement | SVGElement; readonly around: readonly HTMLElement[] } | undefined;
/** The part of the page that keeps the focus while it has no control to give it to. */
let keeper: HTMLElement | undefined;

/** Whether the focus is where a click has left it, and not where its user has sent it. */
export function isPointerFocus(): boolean {
  return cameByPointer;
}

function isUsable(element: Element): boolean {
  return !element.closest(':disabled') && element.getClientRects().length > 0;
}

function onFocus(event: FocusEvent): void {
  const { target: element } = event;
  if (element === keeper) return;
  const around = event.composedPath().filter((each) => each instanceof HTMLElement);
  const isElement = element instanceof HTMLElement || element instanceof SVGElement;
  [cameByPointer, keeper] = [isPointing, undefined];
  held = isElement && !isPointing ? { element, around } : undefined;
}

/** When the control that has the focus goes away or is disabled, the nearest other one takes it, a main one first. */
function mendFocus(): void {
  const { activeElement } = document;
  if (
    !held ||
    (activeElement !== held.element && activeElement !== document.body && activeElement !== keeper)
  )
    return;
  const { element, around } = held;
  if (element.isConnected && !element.closest(':disabled')) return keeper && element.focus();
  for (const part of around.filter(({ isConnected }) => isConnected)) {
    const usable = [...part.querySelectorAll<HTMLElement>(CONTROLS)].filter(isUsable);
    const control = usable.find((each) => each.matches('.primary')) ?? usable[0];
    if (control) return control.focus({ preventScroll: true });
    if (!part.matches('main, dialog')) continue;
    (keeper = part).tabIndex = -1;
    return part.focus({ preventScroll: true });
  }
}

/** Keeps the focus for whoever uses the keyboard, and takes it from a list in which a pointer has chosen. */
export function manageFocus(): void {
  addEventListener('pointerdown', () => ([isPointing, held] = [true, undefined]), true);
  addEventListener('keydown', () => (isPointing = false), true);
  addEventListener('focusin', onFocus);
  addEventListener(
    'change',
    ({ target }) => cameByPointer && target instanceof HTMLSelectElement && target.blur(),
  );
  new MutationObserver(mendFocus).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ['disabled'],
  });
}
