/** Two presses this close in time and place are one double click. */
const WITHIN = { ms: 400, px: 30 };

/** The controls that are meant to be pressed again and again. A board is one, as long as the cell is another. */
const REPEATABLE = '[data-repeats], [role=grid], input[type=number]';

/** Whether a second press is one more of the same kind, such as the next key of the pad. */
function isHarmless(first: Element | undefined, second: Element): boolean {
  const control = second.closest(REPEATABLE);
  const former = first?.closest(REPEATABLE);
  if (!control || !former) return false;
  return control.matches('[role=grid]')
    ? control === former && first !== second
    : !former.matches('[role=grid]');
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Drops the second half of every double click or double tap, on whatever it lands: the same button, or another that
 * has taken its place. A held Enter likewise presses a button once.
 */
export function ignoreSecondClicks(): void {
  let last: { readonly press: PointerEvent; readonly target: Element } | undefined;
  let isUnwanted = false;
  let isDoubleTap = false;

  const onPress = (press: PointerEvent): void => {
    const { target } = press;
    if (!(target instanceof Element)) return;
    const isQuick =
      last !== undefined &&
      press.timeStamp - last.press.timeStamp < WITHIN.ms &&
      Math.hypot(press.clientX - last.press.clientX, press.clientY - last.press.clientY) < WITHIN.px;
    isUnwanted = !isHarmless(last?.target, target);
    // A mouse counts its own clicks, at the speed that its user has set. Not every touch screen does.
    isDoubleTap = isQuick && press.pointerType !== 'mouse';
    // A board that is painted on acts at the press.
    if (isQuick && isUnwanted && target.closest('[role=grid]') && !last?.target.closest('[role=grid]'))
      press.stopPropagation();
    last = { press, target };
  };
  const onClick = (click: MouseEvent): void => {
    if (isUnwanted && (click.detail > 1 || (click.detail === 1 && isDoubleTap))) swallow(click);
  };
  const onKey = (key: KeyboardEvent): void => {
    const isOnButton = key.target instanceof Element && key.target.matches('button:not([data-repeats])');
    if (key.repeat && key.key === 'Enter' && isOnButton) swallow(key);
  };
  addEventListener('pointerdown', onPress, true);
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKey, true);
}
