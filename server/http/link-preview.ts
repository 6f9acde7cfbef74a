import escapeHtml from 'escape-html';

/** The picture of every watch link, among the built pages. */
export const PREVIEW_PICTURE = { file: 'link-preview.png', width: 1200, height: 630 };

/**
 * The spectators' page, with the tags from which a chat program makes a card. Such a program never sends the key, which
 * is after the `#`, so the card can say nothing of the room itself.
 */
export function withLinkPreview(document: string, address: string, isFinale: boolean): string {
  const { file, width, height } = PREVIEW_PICTURE;
  const tags = Object.entries({
    'og:type': 'website',
    'og:site_name': 'Gridroom',
    'og:title': isFinale ? 'Watch the finale on Gridroom' : 'Watch live on Gridroom',
    'og:description': 'Orcas, sea lions and robots on one shared board. Anyone with this link can watch.',
    'og:image': address + file,
    'og:image:width': `${width}`,
    'og:image:height': `${height}`,
    'twitter:card': 'summary_large_image',
  }).map(([name, value]) => `<meta property="${name}" content="${escapeHtml(value)}" />`);
  return document.replace('</head>', () => `${tags.join('')}</head>`);
}
