/** A source's characters, the moves and uses on one map, the lines that it may run there, what it may print, and its memory. */
export const PYTHON_LIMITS = {
  source: 8000,
  actions: 1000,
  lines: 100_000,
  printed: 10_000,
  megabytes: 256,
  seconds: 5,
};

/** A string need not be closed, or each quote of an open one would begin another search to its end. */
const STRING_OR_COMMENT = /("""|''')[^]*?(?:\1|$)|(["'])(?:\\.|(?!\2)[^\\\n])*\2?|#.*/g;

/** The size of some Python, to set against blocks: its lines, but for empty ones, comments, `else:` and `pass`. A semicolon begins another. */
export function countLines(source: string): number {
  return source
    .replace(STRING_OR_COMMENT, '')
    .split(/[\n;]/)
    .filter((line) => !['', 'else:', 'pass'].includes(line.trim())).length;
}
