import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** A file's text: in the encoding that its byte-order mark names, or else UTF-8. What is not valid becomes U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
