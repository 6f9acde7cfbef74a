import type { Program, Statement, Test } from '../../../shared/activities/code/program.ts';
import { blockName, keyword } from './block-words.ts';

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
