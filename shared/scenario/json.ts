import { msg, str } from '@lit/localize';
import { visit } from 'jsonc-parser';
import { excerpt, refuse, type Place } from './problems.ts';

/** An object, or a table's row. Unlike a JavaScript object it keeps a repeated key, and knows its line. */
export class Fields {
  constructor(
    readonly pairs: [key: string, value: Value][] = [],
    readonly line?: number,
  ) {}
}

/** Anything that a scenario's JSON can hold. */
export type Value = null | boolean | number | string | Value[] | Fields;

function checkDepth(depth: number, deepest: number, place: Place): void {
  if (depth > deepest) refuse(msg(str`The scenario is nested deeper than ${deepest} levels.`), place);
}

/** Whether the first thing in a text, comments and code fences aside, opens an array or an object. */
export function looksLikeJson(text: string): boolean {
  for (const [token] of text.matchAll(TOKEN)) {
    if (!isComment(token)) return token === '[' || token === '{';
  }
  return false;
}

// No alternative can fail once it has begun, so the scan is linear even when a quote is never closed.
const TOKEN =
  /(?:\/\/|#|```)[^\n]*|\/\*[^]*?(?:\*\/|$)|"[^"\\\n]*(?:\\.[^"\\\n]*){0,999}"?|[“”„][^“”"\n]*[“”"]?|['‘’][^'‘’\n]*['‘’]?|[[\]{}:,]|[^\s[\]{}:,"“”/#]+|\//g;

function isComment(token: string): boolean {
  return /^(\/\/|\/\*|#|```)/.test(token);
}

/** Rewrites what people type as strict JSON, line for line. Several values in a row become one array. */
function tidy(text: string): string {
  let depth = 0;
  let values = 0;
  const tidied = text.replace(TOKEN, (token) => {
    if (isComment(token)) return token.replace(/[^\n]+/g, ' ');
    if (depth === 0 && (token === ',' || token === ';')) return ' ';
    if (token === '[' || token === '{') return depth++ === 0 && values++ > 0 ? `,${token}` : token;
    if (token === ']' || token === '}') depth--;
    if (/^(?:["\]}:,]|(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)$)/.test(token))
      return token;
    return JSON.stringify(token.replace(/^[“”„'‘’]|[“”"'‘’]$/g, ''));
  });
  return `[${tidied}]`;
}

/** Reads JSON as people write it: comments, bare keys, trailing commas, typographic quotes, JSON Lines. */
export function parseJson(text: string, deepest: number): Value {
  const outermost: Value[] = [];
  const open: (Value[] | Fields)[] = [];
  let key = '';
  const put = (value: Value): void => {
    const parent = open.at(-1) ?? outermost;
    if (parent instanceof Fields) parent.pairs.push([key, value]);
    else parent.push(value);
  };
  const begin = (value: Value[] | Fields, line: number): void => {
    checkDepth(open.length, deepest, { line });
    put(value);
    open.push(value);
  };
  visit(
    tidy(text),
    {
      onObjectBegin: (_offset, _length, line) => begin(new Fields([], line + 1), line + 1),
      onArrayBegin: (_offset, _length, line) => begin([], line + 1),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: put,
      onError: (_error, _offset, _length, line) => {
        const near = excerpt(text.split('\n')[line] ?? '');
        const cause = near
          ? msg(
              str`The JSON breaks at "${near}". Look for a missing comma, quote or bracket here or just before.`,
            )
          : msg('The JSON ends too soon. Look for a missing bracket.');
        refuse(cause, { line: line + 1 });
      },
    },
    { allowTrailingComma: true },
  );
  const [values = null] = outermost;
  return Array.isArray(values) && values.length === 1 ? (values[0] ?? null) : values;
}

/** Brings JSON that was already parsed into the same form. */
export function fromParsed(value: unknown, deepest: number, depth = 1): Value {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value !== 'object' || value === null) return null;
  checkDepth(depth, deepest, {});
  if (Array.isArray(value)) return value.map((item) => fromParsed(item, deepest, depth + 1));
  return new Fields(Object.entries(value).map(([key, item]) => [key, fromParsed(item, deepest, depth + 1)]));
}
