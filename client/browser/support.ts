/** The features that some supported browsers lack, and that `polyfills.ts` brings. */
function lacksFeatures(): boolean {
  const inArrays = ['at', 'findLast', 'toSorted', 'toReversed', 'with'].every((name) => name in []);
  return !(inArrays && 'hasOwn' in Object && 'HTMLDialogElement' in window && CSS.supports('height', '1svh'));
}

/** Some systems give a language, such as `C`, that `Intl` refuses. The chart's library hands it over as it loads. */
function mendLanguage(): void {
  try {
    Intl.getCanonicalLocales(navigator.language);
  } catch {
    Object.defineProperty(navigator, 'language', { value: 'en' });
  }
}

/**
 * A page translator puts a `<font>` in place of each text node, and Lit then writes each new text to that element's
 * `data`, to no effect. This makes the write bring a text node back, which the translator translates again.
 */
function surviveTranslation(): void {
  Object.defineProperty(HTMLFontElement.prototype, 'data', {
    set(this: HTMLElement, text: string) {
      this.replaceWith(new Text(text));
    },
  });
}

/** Makes up for what this browser lacks or does differently. Rejects if it is too old for that. */
export async function prepareBrowser(): Promise<void> {
  // It came with iOS 15, and shortly before Chrome 90.
  if (!CSS.supports('aspect-ratio', '1')) throw new Error('This browser is too old.');
  mendLanguage();
  surviveTranslation();
  if (lacksFeatures()) await import('./polyfills.ts');
}
