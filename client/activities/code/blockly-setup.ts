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

/** The keyboard plug-in's tips, by their ids. It has them in English only. */
const TIPS: Readonly<Record<string, () => string>> = {
  constrainedMoveHint: () => msg('Move the block with the arrow keys, and press Enter to put it down.'),
  unconstrainedMoveHint: () =>
    msg('Hold Ctrl or ⌥ to move the block freely, and press Enter to put it down.'),
  copiedHint: () => msg('The block is copied.'),
  cutHint: () => msg('The block is cut.'),
};
const showToast = Blockly.Toast.show.bind(Blockly.Toast);
Blockly.Toast.show = (workspace, toast) =>
  showToast(workspace, { ...toast, message: TIPS[toast.id ?? '']?.() ?? toast.message });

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

/** The page's body, where Blockly keeps its menus and fields, is behind a dialog. It places them by the page's corner. */
export function keepPopUpsIn(parent: HTMLElement): void {
  Blockly.setParentContainer(parent);
  parent.style.setProperty('--page-corner', `${-scrollY}px 0 0 ${-scrollX}px`);
  parent.append(...document.querySelectorAll('.blocklyDropDownDiv, .blocklyWidgetDiv'));
}

/** Lets the keyboard work a workspace, without the plug-in's own list of keys, which is in English only. */
export function enableKeyboard(workspace: Blockly.WorkspaceSvg): KeyboardNavigation {
  const keyboard = new KeyboardNavigation(workspace);
  const help = Blockly.ShortcutRegistry.registry.getRegistry()['list_shortcuts'];
  if (help) {
    // It stays registered, since a tip names its key.
    Blockly.ShortcutRegistry.registry.unregister(help.name);
    Blockly.ShortcutRegistry.registry.register({ ...help, callback: () => false });
  }
  return keyboard;
}

/** Shrinks the blocks on offer until all are in sight. A tray cannot be scrolled by a finger, which pulls a block out. */
export function fitTray(workspace: Blockly.WorkspaceSvg): void {
  const tray = workspace.getFlyout();
  if (!(tray instanceof Blockly.Flyout)) return;
  tray.getFlyoutScale = () => {
    const { right, bottom } = tray.getWorkspace().getBlocksBoundingBox();
    const { width, height } = workspace.getCachedParentSvgSize();
    const [space, needed] = tray.horizontalLayout ? [width, right] : [height, bottom];
    return Math.min(workspace.scale, space / (needed + 2 * tray.MARGIN));
  };
  tray.reflow();
}
