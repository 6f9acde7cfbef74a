import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { BLOCK_COLOURS } from './block-words.ts';
import type { Execution } from './execution.ts';
import './listing.css';
import { BLOCKS, linesOf } from './notation.ts';

/** Scrolls a long program to one of its lines, once that is on the page, and scrolls nothing else. */
function keepInSight(line: Element | undefined): void {
  queueMicrotask(() => {
    const list = line?.parentElement;
    if (!line || !list) return;
    const [own, all] = [line.getBoundingClientRect(), list.getBoundingClientRect()];
    if (own.top < all.top || own.bottom > all.bottom) list.scrollTop += own.top - all.top - all.height / 2;
  });
}

/** Where a line is laid out as a row, spaces that stood in no element would be dropped. */
function indented(spaces: string, line: TemplateResult): TemplateResult {
  return html`<i>${spaces}</i>${line}`;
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
        content: indented(/^ */.exec(text)?.[0] ?? '', html`<span>${text.trim()}</span>`),
        isLit: index + 1 === (wrongLine ?? step?.line),
      }));
    return list('python numbered', lines);
  }
  const lines = linesOf(code.program, notation).map(({ depth, text, statement, isHead }) => ({
    content: indented(
      '    '.repeat(depth),
      html`<span .style=${`--colour:${BLOCK_COLOURS[statement.do]}`}>${text}</span>`,
    ),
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
