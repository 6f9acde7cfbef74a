import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { chardet } from 'jschardet';

const ENCODINGS = {
  includeEncodings: ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'],
  maxBytes: 2 ** 30,
};

/**
 * A file's text. The detector is large, so only the pages and the command line load it, and only for a file.
 * It names no encoding for binary data, which the reader then refuses, and spells UTF-16 with one hyphen more.
 */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, chardet.detect(bytes, ENCODINGS).encoding?.replace('16-', '16'));
}
