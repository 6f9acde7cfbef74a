import { msg, str } from '@lit/localize';
import { visit } from 'jsonc-parser';
import { checkRows, checkValues, type ScenarioLimits } from './limits.ts';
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
  // A console's heading, such as "[Level 2]".
  if (/^\s{0,99}\[ ?\p{L}[\p{L}\d :]{0,40}\][^\n]{0,200}\n\s{0,99}\S/u.test(text)) return false;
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

const STRICT_TOKEN = /^(?:["[\]{}:,]|(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)$)/;

/** Rewrites what people type as strict JSON, line for line. Several values in a row become one array. */
function toStrictJson(text: string, limits: ScenarioLimits): string {
  const count = { depth: 0, outermost: 0, containers: 0, values: 0 };
  const rewrite = (token: string): string => {
    if (token === '[' || token === '{') {
      checkRows(++count.containers, limits);
      return count.depth++ === 0 && count.outermost++ > 0 ? `,${token}` : token;
    }
    if (token === ']' || token === '}') count.depth--;
    else if (token !== ':' && (token !== ',' || count.depth === 0)) checkValues(++count.values, limits);
    if (isComment(token)) return token.replace(/[^\n]+/g, ' ');
    if (count.depth === 0 && (token === ',' || token === ';')) return ' ';
    return STRICT_TOKEN.test(token) ? token : JSON.stringify(token.replace(/^[“”„'‘’]|[“”"'‘’]$/g, ''));
  };
  // `replace` would collect every token before it rewrote the first, which takes the memory that the limits are to save.
  let strict = '';
  let copied = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const rewritten = rewrite(token);
    if (rewritten === token) continue;
    strict += text.slice(copied, index) + rewritten;
    copied = index + token.length;
  }
  return `[${strict}${text.slice(copied)}]`;
}

/** Reads JSON as people write it: comments, bare keys, trailing commas, typographic quotes, JSON Lines. */
export function parseJson(text: string, limits: ScenarioLimits): Value {
  const outermost: Value[] = [];
  const open: (Value[] | Fields)[] = [];
  let key = '';
  const put = (value: Value): void => {
    const parent = open.at(-1) ?? outermost;
    if (parent instanceof Fields) parent.pairs.push([key, value]);
    else parent.push(value);
  };
  const begin = (value: Value[] | Fields, line: number): void => {
    checkDepth(open.length, limits.scenarioDepth, { line });
    put(value);
    open.push(value);
  };
  visit(
    toStrictJson(text, limits),
    {
      onObjectBegin: (_offset, _length, line) => begin(new Fields([], line + 1), line + 1),
      onArrayBegin: (_offset, _length, line) => begin([], line + 1),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: put,
      onError: (_error, _offset, _length, line) => {
        const near = excerpt(text.split('\n', line + 1)[line] ?? '');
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
export function fromParsed(parsed: unknown, limits: ScenarioLimits): Value {
  const count = { containers: 0, values: 0 };
  const convert = (value: unknown, depth: number): Value => {
    checkValues(++count.values, limits);
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
    if (typeof value !== 'object' || value === null) return null;
    checkDepth(depth, limits.scenarioDepth, {});
    checkRows(++count.containers, limits);
    if (Array.isArray(value)) return value.map((item) => convert(item, depth + 1));
    return new Fields(Object.entries(value).map(([key, item]) => [key, convert(item, depth + 1)]));
  };
  return convert(parsed, 1);
}
