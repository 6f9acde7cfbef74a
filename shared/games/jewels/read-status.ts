import { msg, str } from '@lit/localize';
import { excerpt, type Line, type Problems } from '../../scenario/problems.ts';
import { vocabulary, WORDS } from '../../scenario/words.ts';
import type { LoadedMap } from './presets.ts';

type Figure = 'level' | 'energy' | 'count' | 'value';

/** A longer line is not a status line. */
const LONGEST_LINE = 300;

/** The words of a label. `bag` alone counts items, and `filler` changes nothing. Any other word makes it unknown. */
const labelWord = vocabulary<Figure | 'bag' | 'left' | 'filler'>([
  ['level', 'level lvl lv stage phase round livello nível fase'],
  ['energy', 'energy energia battery batteria bateria'],
  [
    'count',
    'items item itens oggetti elementi count quantity quantidade qtd quantità collected coletadas coletados raccolte raccolti',
  ],
  ['value', 'value valore valor points pts punti pontos score punteggio pontuação worth'],
  ['bag', 'bag backpack inventory sacola mochila bolsa saco borsa sacco zaino inventário'],
  ['left', 'left remaining restante rimasta rimanente residua'],
  [
    'filler',
    'total totale robot robô player jogador giocatore current atual attuale s of the your in is de da do na no di del della nella jewels jóias gemme',
  ],
]);

function figureNamed(label: string): Figure | undefined {
  const words = new Set((label.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(WORDS) ?? []).map(labelWord));
  words.delete('filler');
  // "Energy left" is the energy, but "items left" are on the map.
  if (words.has('energy')) words.delete('left');
  if (words.size > 1 && (words.has('count') || words.has('value'))) words.delete('bag');
  const [word] = words;
  if (words.size !== 1 || word === 'left' || word === 'filler') return undefined;
  return word === 'bag' ? 'count' : word;
}

/** Each figure of a line, with what its label names. A label stands before its figure, or in "4 items" after it. */
function figuresIn(text: string): { name: Figure | undefined; figure: number }[] {
  return text.split(/[|;\t]|,\s|\s[-–—/]+\s(?=\p{L}|\d+\s\p{L})/u).flatMap((part) => {
    const pieces = part.split(/((?:\B[-−])?\d+(?:[.,]\d+)*)/);
    const labels = pieces.filter((_, index) => index % 2 === 0);
    const figures = pieces.filter((_, index) => index % 2 === 1);
    return figures.map((figure, index) => {
      const [before = '', after = ''] = labels.slice(index, index + 2);
      const label =
        figures.length === 1 ? `${before} ${after}` : /\p{L}/u.test(labels[0] ?? '') ? before : after;
      return { name: /^\d{1,9}$/.test(figure) ? figureNamed(label) : undefined, figure: Number(figure) };
    });
  });
}

/**
 * The level, the energy and the bag, from the lines around a map or among a list. Of two lines that disagree, the
 * later one counts, as it does on a console. Every line with a figure that is not used is noted.
 */
export function readStatus(
  lines: readonly Line[],
  problems: Problems,
): Pick<LoadedMap, 'level' | 'energy' | 'bag'> {
  const read = lines.map((line) => ({
    line,
    figures: line.text.length <= LONGEST_LINE ? figuresIn(line.text) : [{ name: undefined, figure: 0 }],
  }));
  const found: Partial<Record<Figure, { figure: number; line: number }>> = {};
  for (const { line, figures } of read)
    for (const { name, figure } of figures) if (name) found[name] = { figure, line: line.line };

  for (const { line, figures } of read) {
    const later = figures.flatMap(({ name, figure }) =>
      name && found[name]?.figure !== figure ? [found[name]] : [],
    )[0];
    if (figures.some(({ name, figure }) => !name || (name === 'level' && figure === 0)))
      problems.passOver(line);
    else if (later)
      problems.passOver(
        line,
        msg(str`"${excerpt(line.text)}" disagrees with line ${later.line}, which was used instead.`),
      );
  }
  return {
    level: Math.max(1, found.level?.figure ?? 1),
    energy: found.energy?.figure ?? null,
    bag: { count: found.count?.figure ?? 0, value: found.value?.figure ?? 0 },
  };
}
