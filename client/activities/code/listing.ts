import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { Statement, Test, Program } from '../../../shared/activities/code/program.ts';
import { BLOCK_COLOURS, blockName, keyword } from './block-words.ts';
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

/** Scrolls a long program to one of its lines, once that is on the page, and scrolls nothing else. */
function keepInSight(line: Element | undefined): void {
  queueMicrotask(() => {
    const list = line?.parentElement;
    if (!line || !list) return;
    const [own, all] = [line.getBoundingClientRect(), list.getBoundingClientRect()];
    if (own.top < all.top || own.bottom > all.bottom) list.scrollTop += own.top - all.top - all.height / 2;
  });
}

/** A program to be read, with one statement lit. */
export function listing(program: Program, notation: Notation, lit: Statement | undefined): TemplateResult {
  const line = ({ depth, text, statement, isHead }: Line): TemplateResult =>
    html`<li
      aria-current=${!!isHead && statement === lit}
      ${ref(isHead && statement === lit ? (shown) => keepInSight(shown) : undefined)}
    >
      <pre>${'    '.repeat(depth)}<span .style=${`--colour:${BLOCK_COLOURS[statement.do]}`}>${text}</span></pre>
    </li>`;
  return html`<ol
    class="listing ${notation.className}"
    translate="no"
    tabindex="0"
    aria-label=${msg('Program')}
  >
    ${linesOf(program, notation).map(line)}
  </ol>`;
}
