// Only an older browser loads this. The compiler allows nothing newer than ES2023, and iOS 15, Chrome 90 and
// Firefox 102 all have ES2021, so these are the built-ins of the two years between.
import 'core-js/es/array/at.js';
import 'core-js/es/array/find-last-index.js';
import 'core-js/es/array/find-last.js';
import 'core-js/es/array/to-reversed.js';
import 'core-js/es/array/to-sorted.js';
import 'core-js/es/array/to-spliced.js';
import 'core-js/es/array/with.js';
import 'core-js/es/object/has-own.js';
import 'core-js/es/string/at.js';
import dialogPolyfill from 'dialog-polyfill/dist/dialog-polyfill.esm.js';
import './polyfills.css';

if (!('HTMLDialogElement' in window)) {
  const register = (): void => {
    for (const dialog of document.querySelectorAll('dialog'))
      if (!dialog.showModal) dialogPolyfill.registerDialog(dialog);
  };
  new MutationObserver(register).observe(document.body, { childList: true, subtree: true });
}

if (!CSS.supports('height', '1svh')) {
  // On such a phone, 100vh includes what the toolbar covers.
  const measure = (): void => document.documentElement.style.setProperty('--screen', `${innerHeight}px`);
  addEventListener('resize', measure);
  measure();
}
