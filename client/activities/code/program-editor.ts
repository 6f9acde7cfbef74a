import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Challenge } from '../../../shared/activities/code/challenge.ts';
import { Lazy } from '../../components/lazy.ts';
import { language } from '../../locales/language.ts';
import './python/status.ts';
import type { Blocks } from './drafts.ts';
import type { Execution } from './execution.ts';
import { consoleOf } from './listing.ts';

const BLOCKLY = new Lazy(() => import('./block-editor.ts'));
const CODE_MIRROR = new Lazy(() => import('./python/editor.ts'));

/** What either editor needs. It is made anew whenever its `key` changes. */
interface Editing {
  readonly key: string;
  readonly execution: Execution;
  readonly isHeld: boolean;
}

/** The editor of blocks, with the one that runs lit. Each key of an owner has its own undo. */
export function blockEditor(
  { key, execution, isHeld }: Editing,
  challenge: Challenge,
  blocks: Blocks,
  owner: object,
  onEdit: (blocks: Blocks) => void,
): unknown {
  return BLOCKLY.render(() =>
    keyed(
      key + language(),
      html`<gr-block-editor
        .challenge=${challenge}
        .blocks=${blocks}
        .owner=${owner}
        .key=${key}
        .lit=${execution.step?.statement}
        .isHeld=${isHeld}
        @edit=${({ detail }: CustomEvent<Blocks>) => onEdit(detail)}
      ></gr-block-editor>`,
    ),
  );
}

/** The editor of Python, with the line that runs lit, and below it the variables and what has been printed. */
export function pythonEditor(
  { key, execution, isHeld }: Editing,
  source: string,
  onEdit: (source: string) => void,
): TemplateResult {
  const editor = (): unknown =>
    keyed(
      key,
      html`<gr-python-editor
        .source=${source}
        .line=${execution.wrongLine ?? execution.step?.line}
        .isWrong=${execution.wrongLine !== undefined}
        .isHeld=${isHeld}
        @edit=${({ detail }: CustomEvent<string>) => onEdit(detail)}
      ></gr-python-editor>`,
    );
  return html`<div class="python-pane">
    <gr-python-status></gr-python-status>${CODE_MIRROR.render(editor)}${consoleOf(execution)}
  </div>`;
}
