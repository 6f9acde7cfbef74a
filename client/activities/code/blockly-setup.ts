import { KeyboardNavigation } from '@blockly/keyboard-navigation';
import { msg, str } from '@lit/localize';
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
  Blockly.setLocale({
    ...Object.fromEntries(messages.filter(([, text]) => typeof text === 'string')),
    // Blockly has these in English only.
    CUT_SHORTCUT: msg('Cut'),
    COPY_SHORTCUT: msg('Copy'),
    PASTE_SHORTCUT: msg('Paste'),
    MOVE_BLOCK: msg('Move the block'),
    EDIT_BLOCK_CONTENTS: msg('Change the block'),
    HELP_PROMPT: msg(str`Press ${'%1'} to see the keys.`),
  });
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

/** Lets the keyboard work a workspace. The key `/` calls back, in place of the plug-in's own list, which is in English only. */
export function enableKeyboard(workspace: Blockly.WorkspaceSvg, onHelp: () => void): KeyboardNavigation {
  const keyboard = new KeyboardNavigation(workspace);
  const help = Blockly.ShortcutRegistry.registry.getRegistry()['list_shortcuts'];
  const callback = (): boolean => {
    onHelp();
    return true;
  };
  if (help) {
    Blockly.ShortcutRegistry.registry.unregister(help.name);
    Blockly.ShortcutRegistry.registry.register({ ...help, callback });
  }
  return keyboard;
}
