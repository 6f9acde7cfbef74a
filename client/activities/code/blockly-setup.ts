import { KeyboardNavigation } from '@blockly/keyboard-navigation';
import * as Blockly from 'blockly/core';

const MESSAGES: Readonly<Record<string, () => Promise<object>>> = {
  en: () => import('blockly/msg/en'),
  it: () => import('blockly/msg/it'),
  pt: () => import('blockly/msg/pt-br'),
};
/** Its pictures are for cursors and controls that are not used here. */
const MEDIA = 'unused-media/';
const MEDIA_URL = /url\("?unused-media[^)]*\),?/g;

Blockly.Scrollbar.scrollbarThickness = 12;
// A finger hides the place where it drops a block, so blocks snap from further away.
Object.assign(Blockly.config, { snapRadius: 56, connectingSnapRadius: 68 });
KeyboardNavigation.registerKeyboardNavigationStyles();
KeyboardNavigation.registerFlyoutCursor();
// These would change blocks in ways that a program cannot hold.
for (const id of ['blockDisable', 'blockComment', 'blockInline', 'blockHelp'])
  Blockly.ContextMenuRegistry.registry.unregister(id);

/** Loads Blockly's own words, such as those of its menus. */
export async function loadMessages(language: string): Promise<void> {
  const messages = Object.entries((await MESSAGES[language]?.()) ?? {});
  Blockly.setLocale(Object.fromEntries(messages.filter(([, text]) => typeof text === 'string')));
}

const added = new Set<string>();

function addRules(css: string): void {
  if (added.has(css)) return;
  added.add(css);
  // As the first rules of the first sheet, they give way to ours.
  document.styleSheets[0]?.insertRule(`@media all { ${css.replace(MEDIA_URL, '')} }`);
}

/** Starts Blockly. The pages' policy forbids the `<style>` elements that it makes, so their rules go into our sheet. */
export function inject(container: Element, options: Blockly.BlocklyOptions): Blockly.WorkspaceSvg {
  document.head.insertBefore = (style) => {
    addRules(style.textContent ?? '');
    return style;
  };
  try {
    return Blockly.inject(container, {
      ...options,
      media: MEDIA,
      sounds: false,
      trashcan: false,
      comments: false,
      collapse: false,
      disable: false,
    });
  } finally {
    Reflect.deleteProperty(document.head, 'insertBefore');
  }
}
