import { html, type TemplateResult } from 'lit';

/** Strokes on a 24 by 24 grid. Emoji would be empty boxes on many school machines. */
const PATHS = {
  north: 'M12 19V5M5 12l7-7 7 7',
  south: 'M12 5v14M5 12l7 7 7-7',
  west: 'M19 12H5M12 5l-7 7 7 7',
  east: 'M5 12h14M12 5l7 7-7 7',
  play: 'M7 4.500v15l12-7.500z',
  pause: 'M8 5v14M16 5v14',
  step: 'M6 5v14l9-7zM19 5v14',
  reset: 'M4 4v6h6M4.5 10A8 8 0 1 1 5 16',
  undo: 'M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  redo: 'M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3',
  globe: 'M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18',
  menu: 'M4 6h16M4 12h16M4 18h16',
  buoy: 'M12 3a9 9 0 1 0 .01 0M12 8a4 4 0 1 0 .01 0M6 6l3 3M18 6l-3 3M6 18l3-3M18 18l-3-3',
  more: 'M5 12h.5M12 12h.5M19 12h.5',
  freeze: 'M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 4l3 3 3-3M9 20l3-3 3 3',
  share: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 17v3h-4',
  screen: 'M3 4h18v12H3zM8 20h8M12 16v4',
  settings: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  check: 'M5 13l4 4L19 7',
  board: 'M4 4h16v16H4zM4 12h16M12 4v16',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5',
  people: 'M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M16 5a3 3 0 0 1 0 6M19 14c2 1 3 3 3 6',
  print: 'M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z',
  help: 'M12 3a9 9 0 1 0 .01 0M9.500 9.500c0-3.500 6-3 5 .500-.500 1.500-2.500 1.500-2.500 3.500M12 17h.01',
  sound: 'M4 9v6h4l5 4V5L8 9zM17 8c2 2 2 6 0 8',
  mute: 'M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6',
  shield: 'M12 3l8 3c0 8-2 12-8 15-6-3-8-7-8-15z',
  braces: 'M9 4C4 4 9 12 3 12c6 0 1 8 6 8M15 4c5 0 0 8 6 8-6 0-1 8-6 8',
  spiral: 'M12 12c2-2 4 2 1 4s-7-1-6-5 7-6 11-2 1 11-6 11S2 13 4 8',
  plus: 'M12 5v14M5 12h14',
  hint: 'M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.500a2.5 2.5 0 1 0 .01 0',
  flag: 'M5 21V4h13l-3 4.5 3 4.500H5',
  download: 'M12 4v11M7 11l5 5 5-5M4 20h16',
  fork: 'M12 21v-8L6 7V3M12 13l6-6V3',
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  erase: 'M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M11 20h9',
  'zoom-in': 'M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6M10 7v6',
  'zoom-out': 'M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6',
};

/** The name of an icon. */
export type IconName = keyof typeof PATHS;

/** An icon that only decorates: its meaning must also be in words. */
export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

/** A button that shows only an icon, and says its label to screen readers and on hover. */
export function iconButton(
  name: IconName,
  label: string,
  onClick: (event: Event) => unknown,
): TemplateResult {
  return html`<button type="button" class="quiet square" aria-label=${label} title=${label} @click=${onClick}>
    ${icon(name)}
  </button>`;
}
