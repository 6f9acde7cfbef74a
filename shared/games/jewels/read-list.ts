import { msg, str } from '@lit/localize';
import { sameCell, type Cell } from '../../grid.ts';
import { Fields } from '../../scenario/json.ts';
import { excerpt, type Problems } from '../../scenario/problems.ts';
import { RecordReader, TakenCells } from '../../scenario/record.ts';
import type { Line } from '../../scenario/source.ts';
import { fold, vocabulary } from '../../scenario/words.ts';
import type { LoadedMap } from './presets.ts';
import { twoRobots } from './read-map.ts';
import { FIRST_SIZE, HOME, LARGEST_SIZE, type ItemKind, type PlacedItem } from './state.ts';

/** The kind of item that a word names, in English, Italian or Portuguese. */
export const itemNamed = vocabulary<ItemKind>([
  ['red', 'red redjewel jr rosso rossa vermelho vermelha'],
  ['green', 'green greenjewel jg verde'],
  ['blue', 'blue bluejewel jb blu azul'],
  ['tree', 'tree trees albero alberi arvore arvores'],
  ['water', 'water acqua agua'],
  ['radioactive', 'radioactive radioattivo radioativo'],
]);

/** The kinds, for a message that says what was expected. */
export const ITEM_NAMES = 'red, green, blue, tree, water, radioactive';

const ROBOT_NAMES = ['robot', 'robo', 'me'];
const SIZE_NAMES = ['', 'size', 'map', 'rows', 'cols', 'columns', 'dimensione', 'tamanho'];

/** One word and two small numbers, as in `Redd 1 9`. */
const ENDS_IN_CELL = /^\s*\p{L}+[\s:-]+\d{1,2} +\d{1,2}\s*$/u;

/** Splits `Red - (1, 9)` into its name and its numbers. A dash is a minus sign only if it clings to a digit. */
function splitLine(line: string): { name: string; numbers: string[] } {
  const text = line.replace(/^\s*(?:[-*•]|\d{1,3}[.)])\s+(?=\p{L})/u, '');
  const name = /^[^\d(]*/.exec(text)?.[0] ?? '';
  const numbers = text.match(/(?:(?<![\p{L}\d])[-−–])?\d+(?:\.\d+)?/gu) ?? [];
  return { name: fold(name), numbers };
}

/** Reads a line for each item, such as `Red - (1, 9)`. Bare numbers above them give the size. */
export function readList(lines: readonly Line[], problems: Problems): LoadedMap {
  const taken = new TakenCells(problems);
  const items: PlacedItem[] = [];
  let size: number | undefined;
  let robot: Cell | undefined;
  let begun = false;

  for (const { text, line } of lines) {
    const place = { line };
    const { name, numbers } = splitLine(text);
    if ((name === '' && numbers.length === 0) || /^\s*(#|\/\/)/.test(text)) continue;
    const kind = ROBOT_NAMES.includes(name) ? 'robot' : itemNamed(name);
    const reader = (...pairs: [string, string | undefined][]): RecordReader<string> =>
      new RecordReader(
        new Fields(pairs.map(([key, value]) => [key, value ?? null])),
        String,
        place,
        problems,
      );

    if (!begun && SIZE_NAMES.includes(name)) {
      for (const number of numbers) {
        const side = reader(['size', number]).integer('size', 2, LARGEST_SIZE);
        if (side && size && side !== size)
          problems.add(msg(str`A map is square, not ${size} by ${side}.`), place);
        size ??= side;
      }
    } else if (kind) {
      begun = true;
      const side = size ?? FIRST_SIZE;
      for (let pair = 0; pair === 0 || pair < numbers.length; pair += 2) {
        const record = reader(['row', numbers[pair]], ['col', numbers[pair + 1]]);
        const cell = record.cell('row', 'col', { rows: side, cols: side });
        if (!cell) continue;
        taken.add(cell, place);
        if (kind !== 'robot') items.push({ kind, ...cell });
        else if (robot) problems.add(twoRobots(robot, cell), place);
        else robot = cell;
      }
    } else if (begun || ENDS_IN_CELL.test(text) || /\d\s{0,9}[,;\t]\s{0,9}\d/.test(text)) {
      // Above the items, a line without coordinates is a title.
      problems.add(msg(str`"${excerpt(text)}" names no item. Expected: robot, ${ITEM_NAMES}.`), place);
    }
  }
  if (!robot && items.some((item) => sameCell(item, HOME))) {
    problems.add(msg('The robot starts at (0, 0), which is taken. Add a line such as "Robot - (1, 1)".'));
  }
  return { size: size ?? FIRST_SIZE, items, robot: robot ?? HOME };
}
