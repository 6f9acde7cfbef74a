import type { Size } from '../grid.ts';
import { vocabulary, WORDS } from './words.ts';

/** No sentence that gives a size is longer, and a limit keeps the patterns quick. */
const LONGEST_SENTENCE = 300;

const TWO_SIDES = /(^|[^\p{L}\d.,])(\d{1,4}) {0,3}(?:[x×*]|by|per|por) {0,3}(\d{1,4})(?![\p{L}\d]|[.,]\d)/iu;
const SIDE_BEFORE_NAME = /(\d{1,4}) {1,3}(\p{L}+)/gu;
const SIDE_AFTER_NAME =
  /(\p{L}[\p{L}\p{M}\ufffd]*)(?: (?:is|of|de|di|é|è|e\p{M}|\ufffd))?[\s:=,;|"]{1,9}(\d{1,4})(?![\p{L}\d]|\.\d)/gu;

const sideNamed = vocabulary<'rows' | 'cols' | 'both'>([
  ['rows', 'rows righe linhas height altezza altura'],
  ['cols', 'cols columns colonne colunas width larghezza largura'],
  ['both', 'size side dimension dimensions dimensione dimensioni lato dimensão dimensões tamanho lado'],
]);

/** A character that was lost between two figures may have been × or a dash. Where the line speaks of a size, it was ×. */
function withTimesSign(text: string): string {
  const namesSize = text.match(WORDS)?.some((word) => sideNamed(word) === 'both');
  return namesSize ? text.replace(/(\d ?)\ufffd( ?\d)/, '$1×$2') : text;
}

/** The size that a line gives, as in "A map of 12x12", "Size: 12" or "30 rows", and what is left of the line. */
export function sizeIn(sentence: string): { size: Partial<Size>; rest: string } | undefined {
  if (sentence.length > LONGEST_SENTENCE) return undefined;
  const text = withTimesSign(sentence);
  const [both, before = '', rows, cols] = TWO_SIDES.exec(text) ?? [];
  if (both) return { size: { rows: Number(rows), cols: Number(cols) }, rest: text.replace(both, before) };

  const size: { rows?: number; cols?: number } = {};
  const take = (whole: string, name: string, figure: string): string => {
    const side = sideNamed(name);
    if (side === 'rows' || side === 'both') size.rows = Number(figure);
    if (side === 'cols' || side === 'both') size.cols = Number(figure);
    return side ? '' : whole;
  };
  const nameFirst = (line: string): string => line.replace(SIDE_AFTER_NAME, take);
  const figureFirst = (line: string): string =>
    line.replace(SIDE_BEFORE_NAME, (whole, figure: string, name: string) => take(whole, name, figure));
  // In "30 rows, 40 columns" each name has a figure on both sides, so the first pair decides.
  const at = [...text.matchAll(WORDS)].find(([word]) => sideNamed(word))?.index ?? 0;
  const isFigureFirst = /\d {1,3}$/.test(text.slice(0, at)) && !/^\p{L}+ {0,3}[:=]/u.test(text.slice(at));
  const rest = isFigureFirst ? figureFirst(text) : nameFirst(text);
  return rest === text ? undefined : { size, rest };
}
