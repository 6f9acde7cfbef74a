import * as Blockly from 'blockly/core';
import { readBlocks } from './blocks.ts';
import { blocksText, type Blocks } from './drafts.ts';

/** What can be undone in one challenge. It outlives the workspace, which is made anew for each challenge and language. */
export class UndoHistory {
  #kept:
    | {
        readonly text: string;
        /** The steps name blocks by their ids, which only Blockly's own form of a workspace has. */
        readonly workspace: Record<string, unknown>;
        readonly undo: readonly Blockly.Events.Abstract[];
        readonly redo: readonly Blockly.Events.Abstract[];
      }
    | undefined;

  /** Takes the history of a workspace that is about to close. */
  keep(workspace: Blockly.WorkspaceSvg): void {
    this.#kept = {
      text: blocksText(readBlocks(workspace)),
      workspace: Blockly.serialization.workspaces.save(workspace),
      undo: [...workspace.getUndoStack()],
      redo: [...workspace.getRedoStack()],
    };
  }

  /** Makes a new workspace as the last one was left, unless the blocks have changed since. Says whether it did. */
  restore(workspace: Blockly.WorkspaceSvg, blocks: Blocks): boolean {
    const kept = this.#kept;
    if (kept?.text !== blocksText(blocks)) return false;
    Blockly.Events.disable();
    Blockly.serialization.workspaces.load(kept.workspace, workspace);
    Blockly.Events.enable();
    for (const step of [...kept.undo, ...kept.redo]) step.workspaceId = workspace.id;
    workspace.getUndoStack().push(...kept.undo);
    workspace.getRedoStack().push(...kept.redo);
    return true;
  }
}
