/** A moment that the projector marks with a sound. */
export type Cue = 'arrival' | 'count' | 'save' | 'news' | 'victory' | 'defeat';

const callbacks = new Map<Cue, (element: Element | undefined) => void>();

/** For `ref`: announces a cue to the page when the element first appears. */
export function cue(name: Cue): (element: Element | undefined) => void {
  const callback = callbacks.get(name) ?? announcer(name);
  callbacks.set(name, callback);
  return callback;
}

function announcer(name: Cue): (element: Element | undefined) => void {
  const announced = new WeakSet<Element>();
  return (element) => {
    if (!element || announced.has(element)) return;
    announced.add(element);
    dispatchEvent(new CustomEvent('cue', { detail: name }));
  };
}
