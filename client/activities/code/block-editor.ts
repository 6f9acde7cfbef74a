import { KeyboardNavigation } from '@blockly/keyboard-navigation';
import { msg } from '@lit/localize';
import * as Blockly from 'blockly/core';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Challenge } from '../../../shared/activities/code/challenge.ts';
import { PROGRAM_LIMITS, statementsOf, type Statement } from '../../../shared/activities/code/program.ts';
import { Measure } from '../../browser/measure.ts';
import { dialog } from '../../components/dialog.ts';
import { loadFailure } from '../../components/load-failure.ts';
import { View } from '../../components/view.ts';
import { language } from '../../locales/language.ts';
import './block-editor.css';
import { enableKeyboard, fitTray, inject, keepPopUpsIn, loadMessages } from './blockly-setup.ts';
import { defineBlocks, readBlocks, toolboxOf, writeBlocks } from './blocks.ts';
import { blocksText, type Blocks } from './drafts.ts';
import { UndoHistory } from './undo-history.ts';

const NARROW_PX = 520;
/** Up to so many blocks fit beside the program on a phone. */
const FEW_BLOCKS = 2;

const histories = new WeakMap<object, Map<string, UndoHistory>>();

function keyList(): TemplateResult {
  const keys = [
    ['↑ ↓ ← →', msg('Go from block to block')],
    ['T', msg('Go to the blocks on offer')],
    ['Enter', msg('Take a block, put it down, or open its list')],
    ['M', msg('Move the block')],
    ['Delete', msg('Remove the block')],
    ['Ctrl Z', msg('Undo')],
    ['Tab', msg('Go on to the buttons')],
  ];
  return html`<ul>
    ${keys.map(([key, what]) => html`<li><kbd>${key}</kbd> ${what}</li>`)}
  </ul>`;
}

/** Blockly, with one challenge's blocks. It keeps its challenge and its language all its life, and emits `edit`. */
@customElement('gr-block-editor')
export class BlockEditor extends View {
  @property({ attribute: false }) challenge!: Challenge;
  /** What is put on the workspace, at first and whenever it is something else than what is there. */
  @property({ attribute: false }) blocks!: Blocks;
  /** What can be undone is kept under this key, for as long as its owner lasts. */
  @property({ attribute: false }) owner!: object;
  @property() key = '';
  /** The statement to light. */
  @property({ attribute: false }) lit: Statement | undefined;
  /** Whether it may not be used just now. */
  @property({ attribute: false }) isHeld = false;
  @state() private hasFailedToLoad = false;
  @state() private showsKeys = false;
  readonly #measure = new Measure(this);
  #workspace: Blockly.WorkspaceSvg | undefined;
  #keyboard: KeyboardNavigation | undefined;
  #written = '';
  #isNarrow = false;

  override render(): TemplateResult {
    return this.hasFailedToLoad
      ? loadFailure()
      : html`<div class="blockly" translate="no" @keydown=${this.#onKey}></div>
          ${this.showsKeys ? dialog(msg('Keyboard'), keyList(), () => (this.showsKeys = false)) : nothing}`;
  }

  override firstUpdated(): void {
    loadMessages(language()).then(
      () => this.#open(),
      () => (this.hasFailedToLoad = true),
    );
  }

  override updated(): void {
    const workspace = this.#workspace;
    if (!workspace) return;
    // A toolbox cannot change its kind, so a phone that is turned gets a new workspace.
    if (this.#isNarrow !== this.clientWidth < NARROW_PX) return this.#reopen();
    if (this.isHeld) workspace.hideChaff();
    const { width, height } = workspace.getCachedParentSvgSize();
    if (Math.abs(width - this.#measure.width) + Math.abs(height - this.#measure.height) > 2)
      Blockly.svgResize(workspace);
    if (blocksText(this.blocks) !== this.#written) this.#write(workspace);
    this.#light(workspace);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#close();
  }

  get #history(): UndoHistory {
    const owned = histories.get(this.owner) ?? new Map<string, UndoHistory>();
    const history = owned.get(this.key) ?? new UndoHistory();
    histories.set(this.owner, owned.set(this.key, history));
    return history;
  }

  /** Blockly goes by where `/` lies on an American keyboard. */
  #onKey(event: KeyboardEvent): void {
    if (event.key !== '/') return;
    event.preventDefault();
    this.showsKeys = true;
  }

  #reopen(): void {
    this.#close();
    this.#open();
  }

  #close(): void {
    if (this.#workspace) this.#history.keep(this.#workspace);
    this.#keyboard?.dispose();
    this.#workspace?.dispose();
    this.#workspace = undefined;
    keepPopUpsIn(document.body);
  }

  undo(): void {
    this.#workspace?.undo(false);
  }

  #open(): void {
    const container = this.querySelector('.blockly');
    if (!container || !this.isConnected) return;
    const { challenge } = this;
    const isNarrow = (this.#isNarrow = this.clientWidth < NARROW_PX);
    const isFolded = isNarrow && challenge.blocks.length > FEW_BLOCKS;
    defineBlocks(challenge);
    const workspace = inject(container, {
      renderer: 'zelos',
      // Yellow is kept for the block that runs.
      theme: { name: 'gridroom', componentStyles: { selectedGlowColour: '#74bcff' } },
      toolbox: toolboxOf(challenge, isFolded),
      horizontalLayout: isFolded,
      toolboxPosition: isFolded ? 'end' : 'start',
      // The start is a block too.
      maxBlocks: PROGRAM_LIMITS.blocks + 1,
      move: { drag: true, scrollbars: true, wheel: true },
      zoom: { startScale: isNarrow ? 0.68 : 0.9, minScale: 0.45, maxScale: 1.5, pinch: true },
    });
    keepPopUpsIn(this.closest('dialog') ?? document.body);
    this.#keyboard = enableKeyboard(workspace);
    fitTray(workspace);
    this.#workspace = workspace;
    if (this.#history.restore(workspace, this.blocks)) this.#written = blocksText(this.blocks);
    else this.#write(workspace);
    workspace.scroll(0, 0);
    // Blockly pastes only into the workspace that it has copied from, which may have been another challenge's.
    Blockly.clipboard.setLastCopiedWorkspace(workspace);
    workspace.addChangeListener(Blockly.Events.disableOrphans);
    workspace.addChangeListener(() => this.#read(workspace));
  }

  #write(workspace: Blockly.WorkspaceSvg): void {
    this.#written = blocksText(this.blocks);
    Blockly.Events.disable();
    writeBlocks(workspace, this.blocks);
    for (const top of workspace.getTopBlocks())
      for (const block of top.type === 'start' ? [] : top.getDescendants(false))
        block.setDisabledReason(true, 'ORPHANED_BLOCK');
    Blockly.Events.enable();
    workspace.clearUndo();
    workspace.scroll(0, 0);
  }

  #read(workspace: Blockly.WorkspaceSvg): void {
    if (workspace.isDragging()) return;
    const blocks = readBlocks(workspace);
    if (blocksText(blocks) === this.#written) return;
    this.#written = blocksText(blocks);
    this.dispatchEvent(new CustomEvent('edit', { detail: (this.blocks = blocks) }));
  }

  #light(workspace: Blockly.WorkspaceSvg): void {
    const index = this.lit ? statementsOf(this.blocks.program).indexOf(this.lit) : -1;
    // Blockly lists blocks in the order of the program's text too, after the start.
    const block = index < 0 ? undefined : workspace.getBlockById('start')?.getDescendants(true)[index + 1];
    for (const path of this.querySelectorAll('.lit')) path.classList.remove('lit');
    if (!block) return;
    block.pathObject.svgPath.classList.add('lit');
    const { x, y } = block.getRelativeToSurfaceXY();
    if (!workspace.isDragging())
      workspace.scrollBoundsIntoView(new Blockly.utils.Rect(y, y + 56, x, x + 120));
  }
}
