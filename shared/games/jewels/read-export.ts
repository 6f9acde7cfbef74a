import { msg } from '@lit/localize';
import { readingOrder } from '../../grid.ts';
import { Fields, type Value } from '../../scenario/json.ts';
import { refuse, type Problems } from '../../scenario/problems.ts';
import { RecordReader, recordsOf, TakenCells } from '../../scenario/record.ts';
import { isOwnExport } from '../../scenario/source.ts';
import { fold, vocabulary } from '../../scenario/words.ts';
import type { LoadedMap } from './presets.ts';
import { itemNamed, itemNames } from './read-list.ts';
import {
  HOME,
  LARGEST_SIZE,
  RULES,
  type Jewels,
  type PlacedItem,
  type Position,
  type Rules,
} from './state.ts';

const MOST = 1e9;
const rulesNamed = vocabulary<Rules>(RULES.map((rules) => [rules, rules]));
const statusNamed = vocabulary<Jewels['status']>([
  ['playing', 'playing'],
  ['won', 'won'],
  ['lost', 'lost'],
]);

/** The object in a field, if the field is there. */
function nested(
  parent: RecordReader<string>,
  field: string,
  problems: Problems,
): RecordReader<string> | undefined {
  const [found] = recordsOf(parent.optional(field), problems);
  return found && new RecordReader(found[0], fold, { line: found[0].line }, problems);
}

function readPosition(record: RecordReader<string>, side: number, problems: Problems): Position {
  const size = { rows: side, cols: side };
  const taken = new TakenCells(problems);
  const items: PlacedItem[] = [];
  for (const [fields, place] of recordsOf(record.required('items'), problems)) {
    const item = new RecordReader(fields, fold, place, problems);
    const kind = item.word('kind', itemNamed, itemNames());
    const cell = item.cell('row', 'col', size);
    if (cell) taken.add(cell, place);
    if (cell && kind) items.push({ kind, ...cell });
  }
  const placed = nested(record, 'robot', problems);
  const robot = placed?.cell('row', 'col', size) ?? HOME;
  taken.add(robot, placed?.place ?? {});
  const bag = nested(record, 'bag', problems);
  return {
    robot,
    energy: record.optionalInteger('energy', 0, MOST) ?? null,
    bag: { count: bag?.integer('count', 0, MOST) ?? 0, value: bag?.integer('value', 0, MOST) ?? 0 },
    items: items.sort(readingOrder),
  };
}

/** Reads an exported game, or a `state` as programs see it. */
export function readExport(value: Value, problems: Problems): LoadedMap {
  if (!(value instanceof Fields) || !isOwnExport(value, 'jewels')) {
    refuse(
      msg('This JSON is not a Jewel Collector export. Give an export, a printed map or a list of items.'),
    );
  }
  const record = new RecordReader(value, fold, {}, problems);
  const size = record.integer('size', 2, LARGEST_SIZE) ?? LARGEST_SIZE;
  const level = record.optionalInteger('level', 1, MOST) ?? 1;
  const opening = nested(record, 'opening', problems);
  const has = (field: string): boolean => record.optional(field) !== undefined;
  return {
    size,
    level,
    rules: has('rules') ? record.word('rules', rulesNamed, RULES.join(', ')) : undefined,
    status: has('status') ? record.word('status', statusNamed, 'playing, won, lost') : undefined,
    turn: record.optionalInteger('turn', 0, MOST),
    seed: record.optionalInteger('seed'),
    lastLevel: record.optionalInteger('lastlevel', level, MOST),
    ...readPosition(record, size, problems),
    opening: opening && readPosition(opening, size, problems),
  };
}
