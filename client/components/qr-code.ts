import { html, type TemplateResult } from 'lit';
import { encode } from 'uqr';

/** A link as a QR code. */
export function qrCode(link: string, label: string): TemplateResult {
  const { size, data } = encode(link, { ecc: 'M', border: 4 });
  const squares = data.flatMap((line, y) => line.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${label}>
    <path d=${squares.join('')} />
  </svg>`;
}
