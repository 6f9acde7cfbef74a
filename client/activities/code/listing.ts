import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { Statement, Test, Program } from '../../../shared/activities/code/program.ts';
import { BLOCK_COLOURS, blockName, keyword } from './block-words.ts';
import type { Execution } from './execution.ts';
import './listing.css';

/** One line of a program as text. */
export interface Line {
  readonly depth: number;
  readonly text: string;
  readonly statement: Statement;
  /** Set on the line that is lit while its statement runs. */
  readonly isHead?: boolean;
}

/** A way to write a program down. */
export interface Notation {
  readonly className: string;
  head(statement: Statement): string;
  otherwise(): string;
  /** What stands for a body with no blocks. */
  readonly emptyBody: string;
}

function pythonTest(test: Test): string {
  switch (test.is) {
    case 'free':
    case 'safe':
      return `${test.is}("${test.direction}")`;
    case 'beside':
      return `beside("${test.thing}")`;
    case 'jewels-left':
      return 'jewels_left()';
    case 'energy-below':
      return `energy() < ${test.amount}`;
    case 'not':
      return `not ${pythonTest(test.test)}`;
  }
}

function pythonHead(statement: Statement): string {
  if ('test' in statement) return `${statement.do} ${pythonTest(statement.test)}:`;
  if ('times' in statement) return `for _ in range(${statement.times}):`;
  if ('side' in statement) return `turn("${statement.side}")`;
  return 'direction' in statement ? `move("${statement.direction}")` : `${statement.do}()`;
}

/** A program as Python. */
export const PYTHON: Notation = {
  className: 'python',
  head: pythonHead,
  otherwise: () => 'else:',
  emptyBody: 'pass',
};

/** A program in the words and colours of its blocks. */
export const BLOCKS: Notation = {
  className: 'blocks',
  head: blockName,
  otherwise: () => keyword('else'),
  emptyBody: '…',
};

/** The lines of a program. */
export function linesOf(program: Program, notation: Notation, depth = 0): Line[] {
  return program.flatMap((statement) => {
    const inside = (body: Program): Line[] =>
      body.length > 0
        ? linesOf(body, notation, depth + 1)
        : [{ depth: depth + 1, text: notation.emptyBody, statement }];
    const lines: Line[] = [{ depth, text: notation.head(statement), statement, isHead: true }];
    if ('body' in statement) lines.push(...inside(statement.body));
    if (statement.do === 'if' && statement.otherwise)
      lines.push({ depth, text: notation.otherwise(), statement }, ...inside(statement.otherwise));
    return lines;
  });
}

/** Blocks as Python that does the same. */
export function pythonOf(program: Program): string {
  return linesOf(program, PYTHON)
    .map(({ depth, text }) => `${'    '.repeat(depth)}${text}\n`)
    .join('');
}

/** Scrolls a long program to one of its lines, once that is on the page, and scrolls nothing else. */
function keepInSight(line: Element | undefined): void {
  queueMicrotask(() => {
    const list = line?.parentElement;
    if (!line || !list) return;
    const [own, all] = [line.getBoundingClientRect(), list.getBoundingClientRect()];
    if (own.top < all.top || own.bottom > all.bottom) list.scrollTop += own.top - all.top - all.height / 2;
  });
}

function list(
  className: string,
  lines: readonly { readonly content: unknown; readonly isLit: boolean }[],
): TemplateResult {
  return html`<ol class="listing ${className}" translate="no" tabindex="0" aria-label=${msg('Program')}>
    ${lines.map(({ content, isLit }) => html`<li aria-current=${isLit} ${ref(isLit ? (shown) => keepInSight(shown) : undefined)}><pre>${content}</pre></li>`)}
  </ol>`;
}

/** A program to be read, with the part that runs lit. Blocks are in the notation given. */
export function listing({ code, step, wrongLine }: Execution, notation = BLOCKS): TemplateResult {
  if ('source' in code) {
    const lines = code.source
      .trimEnd()
      .split('\n')
      .map((text, index) => ({
        content: html`${/^ */.exec(text)?.[0]}<span>${text.trim()}</span>`,
        isLit: index + 1 === (wrongLine ?? step?.line),
      }));
    return list('python numbered', lines);
  }
  const lines = linesOf(code.program, notation).map(({ depth, text, statement, isHead }) => ({
    content: html`${'    '.repeat(depth)}<span .style=${`--colour:${BLOCK_COLOURS[statement.do]}`}
        >${text}</span
      >`,
    isLit: !!isHead && statement === step?.statement,
  }));
  return list(notation.className, lines);
}

/** A run's variables and what it has printed, if it has any. */
export function consoleOf({ step, printed }: Execution): TemplateResult | typeof nothing {
  const variables = step?.variables ?? [];
  if (variables.length === 0 && !printed) return nothing;
  return html`<div class="console" translate="no">
    ${
      variables.length > 0
        ? html`<ul tabindex="0" aria-label=${msg('Variables')}>
            ${variables.map(([name, value]) => html`<li><b>${name}</b> = ${value}</li>`)}
          </ul>`
        : nothing
    }
    ${printed ? html`<div tabindex="0" role="group" aria-label=${msg('What it has printed')}><pre>${printed}</pre></div>` : nothing}
  </div>`;
}
