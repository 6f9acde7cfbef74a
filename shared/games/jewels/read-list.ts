import { msg, str } from '@lit/localize';
import { sameCell, type Cell } from '../../grid.ts';
import { Fields } from '../../scenario/json.ts';
import { excerpt, type Line, type Problems } from '../../scenario/problems.ts';
import { RecordReader, TakenCells } from '../../scenario/record.ts';
import { sizeIn } from '../../scenario/size.ts';
import { fold, vocabulary } from '../../scenario/words.ts';
import type { LoadedMap } from './presets.ts';
import { twoRobots } from './read-map.ts';
import { readStatus } from './read-status.ts';
import { FIRST_SIZE, HOME, LARGEST_SIZE, type ItemKind, type PlacedItem } from './state.ts';

/** The kind of item that a word names, in English, Italian or Portuguese. */
export const itemNamed = vocabulary<ItemKind>([
  ['red', 'red redjewel jr rosso rossa vermelho vermelha'],
  ['green', 'green greenjewel jg verde'],
  ['blue', 'blue bluejewel jb blu azul'],
  ['tree', 'tree trees albero alberi árvore árvores'],
  ['water', 'water acqua água'],
  ['radioactive', 'radioactive radioattivo radioativo'],
]);

/** The kinds, for a message that says what was expected. */
export function itemNames(): string {
  return msg('red, green, blue, tree, water, radioactive');
}

const robotNamed = vocabulary<'robot'>([['robot', 'robot robô me']]);
/** A bare figure above the items is the size. So is one after these. */
const SIZE_NAMES = ['', 'map', 'mappa', 'mapa'];

/** One word and two small numbers, as in `Redd 1 9`. */
const ENDS_IN_CELL = /^\s*\p{L}+[\s:-]+\d{1,2} +\d{1,2}\s*$/u;
const HAS_CELL = /\d\s{0,9}[,;\t]\s{0,9}\d+(?!\d| ?\p{L})/u;

type Kind = ItemKind | 'robot';

/** A line of a list, split into its name and its numbers. */
interface Listed extends Line {
  readonly name: string;
  readonly kind: Kind | undefined;
  readonly numbers: readonly string[];
}

/** Splits a line such as `Red - (1, 9)`. A dash is a minus sign only if it clings to a digit and to no word. */
function splitLine({ text: whole, line }: Line): Listed {
  const text = whole.replace(/^\s*(?:[-*•]|\d{1,3}[.)])\s+(?=[\p{L}\ufffd(])/u, '');
  const name = fold(/^[^\d(]*/.exec(text)?.[0] ?? '');
  const numbers = text.replace(/([\p{L}\p{M}\ufffd\d])[-−–]/gu, '$1 ').match(/[-−–]?\d+(?:\.\d+)?/g) ?? [];
  return { text: whole, line, name, kind: robotNamed(name) ?? itemNamed(name), numbers };
}

function recordOf(
  { line }: Line,
  problems: Problems,
  fields: Record<string, string | undefined>,
): RecordReader<string> {
  const pairs = Object.entries(fields).map(([key, value]): Fields['pairs'][number] => [key, value ?? null]);
  return new RecordReader(new Fields(pairs), String, { line }, problems);
}

/** Sorts a list's lines into items, the sides that it gives, and the rest. Cells below "Trees:" are trees. */
function sortLines(
  lines: readonly Line[],
  problems: Problems,
): { items: Listed[]; sides: Listed[]; others: Line[] } {
  const [items, sides, others]: [Listed[], Listed[], Line[]] = [[], [], []];
  const listed = lines.filter(({ text }) => !/^\s*(#|\/\/)/.test(text) || sizeIn(text)).map(splitLine);
  let heading: Kind | undefined;
  listed.forEach((entry, index) => {
    const { text, line, name, kind, numbers } = entry;
    const next = listed[index + 1];
    const said = kind ? undefined : sizeIn(text);
    const isAboveItems =
      next && next.numbers.length > 0 && (next.name === '' || text.trimEnd().endsWith(':'));
    if (numbers.length === 0 && (!kind || isAboveItems)) heading = name === '' ? heading : kind;
    else if (kind || (heading && name === '')) items.push({ ...entry, kind: kind ?? heading });
    else if (said) {
      sides.push({ ...entry, numbers: Object.values(said.size).map(String) });
      others.push({ text: said.rest, line });
    } else if (items.length === 0 && SIZE_NAMES.includes(name)) sides.push(entry);
    else if (name === '' || ENDS_IN_CELL.test(text) || HAS_CELL.test(text))
      problems.add(msg(str`"${excerpt(text)}" names no item. Expected: robot, ${itemNames()}.`), { line });
    else others.push(entry);
  });
  return { items, sides, others };
}

function readSize(sides: readonly Listed[], problems: Problems): number {
  let size: number | undefined;
  const field = msg('size');
  for (const entry of sides) {
    for (const number of entry.numbers) {
      const side = recordOf(entry, problems, { [field]: number }).integer(field, 2, LARGEST_SIZE);
      if (side && size && side !== size)
        problems.add(msg(str`A map is square, not ${size} by ${side}.`), { line: entry.line });
      size ??= side;
    }
  }
  return size ?? FIRST_SIZE;
}

/** Reads a line for each item, such as `Red - (1, 9)`. Other lines may give the size, the level, the energy and the bag. */
export function readList(lines: readonly Line[], problems: Problems): LoadedMap {
  const sorted = sortLines(lines, problems);
  const size = readSize(sorted.sides, problems);
  const [row, col] = [msg('row'), msg('col')];
  const taken = new TakenCells(problems);
  const items: PlacedItem[] = [];
  let robot: Cell | undefined;

  for (const entry of sorted.items) {
    const { kind, numbers } = entry;
    const place = { line: entry.line };
    for (let pair = 0; pair === 0 || pair < numbers.length; pair += 2) {
      const record = recordOf(entry, problems, { [row]: numbers[pair], [col]: numbers[pair + 1] });
      const cell = record.cell(row, col, { rows: size, cols: size });
      if (!cell || !kind) continue;
      taken.add(cell, place);
      if (kind !== 'robot') items.push({ kind, ...cell });
      else if (robot) problems.add(twoRobots(robot, cell), place);
      else robot = cell;
    }
  }
  if (!robot && items.some((item) => sameCell(item, HOME))) {
    problems.add(msg('The robot starts at (0, 0), which is taken. Add a line such as "Robot - (1, 1)".'));
  }
  return { size, items, robot: robot ?? HOME, ...readStatus(sorted.others, problems) };
}
