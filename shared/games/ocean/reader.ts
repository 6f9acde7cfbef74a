import { msg, str } from '@lit/localize';
import type { Size } from '../../grid.ts';
import { Fields, type Value } from '../../scenario/json.ts';
import { refuse, type Line, type Place, type Problems } from '../../scenario/problems.ts';
import { RecordReader, recordsOf, TakenCells } from '../../scenario/record.ts';
import { sizeIn } from '../../scenario/size.ts';
import { isOwnExport, type Source } from '../../scenario/source.ts';
import { readTable } from '../../scenario/table.ts';
import { vocabulary } from '../../scenario/words.ts';
import type { StartOptions } from '../game.ts';
import { RATE_BOUNDS, withLife } from './life.ts';
import { readLife } from './read-life.ts';
import { DEFAULT_SIZE, OCEAN_LIMITS, type Animal, type Obstacle, type Ocean, type Species } from './state.ts';

/** Leaves room for all the births that a log can hold. */
const LARGEST_ID = 1e12;

const ANIMAL_FIELDS = ['row', 'col', 'kind', 'dRow', 'dCol'] as const;
type AnimalField = (typeof ANIMAL_FIELDS)[number];
const ORIGINAL_NAMES = {
  row: 'riga',
  col: 'colonna',
  kind: 'tipo',
  dRow: 'delta_riga',
  dCol: 'delta_colonna',
};

const animalField = vocabulary<AnimalField>([
  ['row', 'riga row linha'],
  ['col', 'colonna col column coluna'],
  ['kind', 'tipo kind type species specie espécie'],
  ['dRow', 'deltariga drow deltarow rowdelta jumprow rowjump deltalinha'],
  ['dCol', 'deltacolonna dcol dcolumn deltacol deltacolumn coldelta columndelta jumpcol coljump deltacoluna'],
]);
const species = vocabulary<Species>([
  ['orca', '0 orca orcas orche killerwhale'],
  ['sea-lion', '1 sealion sealions leonemarino leonimarini otaria leãomarinho leõesmarinhos'],
]);
const oceanField = vocabulary<'rows' | 'cols' | 'size' | 'epoch' | 'obstacles' | 'life' | 'seed' | 'nextId'>([
  ['rows', 'rows righe linhas height'],
  ['cols', 'cols columns colonne colunas width'],
  ['size', 'size dimensione tamanho'],
  ['epoch', 'epoch epoca época'],
  ['obstacles', 'obstacles ostacoli obstáculos'],
  ['life', 'life vita vida'],
  ['seed', 'seed seme semente'],
  ['nextId', 'nextid'],
]);

/** A scenario, sorted into its parts and not yet checked. */
interface Parts {
  readonly animals: Iterable<[Fields, Place]>;
  /** The fields of the objects around the list of animals. */
  readonly about: Fields;
  readonly isExport: boolean;
  readonly spelling: (field: AnimalField) => string;
}

function isAnimalRecord(value: Value): boolean {
  return value instanceof Fields && value.pairs.filter(([key]) => animalField(key)).length >= 2;
}

function spellingOf(sample: Value | undefined): Parts['spelling'] {
  const keys = sample instanceof Fields ? sample.pairs.map(([key]) => key.trim()) : [];
  const isEnglish = keys.some((key) => /^(row|col|column|kind)$/i.test(key));
  return (field) =>
    keys.find((key) => animalField(key) === field) ?? (isEnglish ? field : ORIGINAL_NAMES[field]);
}

/** Every list of animals in a wrapper, however deep, with the objects that it stands in. */
function* listsIn(
  value: Value,
  around: readonly Fields[],
): Generator<{ list: Value[]; around: readonly Fields[] }> {
  if (isAnimalRecord(value)) yield { list: [value], around };
  else if (Array.isArray(value)) {
    if (value.some(isAnimalRecord)) yield { list: value, around };
    else for (const item of value) yield* listsIn(item, around);
  } else if (value instanceof Fields) {
    // PHP writes a list with gaps in its numbering as an object.
    const isNumbered = value.pairs.length > 0 && value.pairs.every(([key]) => /^\d+$/.test(key));
    if (isNumbered)
      yield* listsIn(
        value.pairs.map(([, item]) => item),
        around,
      );
    else {
      const inside = [...around, value];
      for (const [key, item] of value.pairs)
        if (oceanField(key) !== 'obstacles') yield* listsIn(item, inside);
    }
  }
}

function partsOfJson(value: Value, problems: Problems): Parts {
  const isExport = value instanceof Fields && isOwnExport(value, 'ocean');
  const [first, second] = listsIn(value, []);
  if (second) refuse(msg('There are several lists of animals here. Join them into one.'));
  const listed = isExport ? value.pairs.find(([key]) => key === 'animals')?.[1] : value;
  const list = first?.list ?? (Array.isArray(listed) ? listed : undefined);
  if (!list || (list.length === 0 && !isExport)) {
    refuse(msg('No animals were found. Each needs riga, colonna, tipo, delta_riga and delta_colonna.'));
  }
  const around = first?.around ?? (value instanceof Fields ? [value] : []);
  // A wrapper may well call its list of records "rows".
  const pairs = around.flatMap((fields) => fields.pairs).filter(([, item]) => item !== list);
  return {
    animals: recordsOf(list, problems),
    about: new Fields(pairs),
    isExport,
    spelling: spellingOf(list[0]),
  };
}

/** The size that a table's notes give, as the fields that JSON would have. */
function sizeInNotes(notes: readonly Line[], problems: Problems): Fields {
  const about = new Fields();
  for (const note of notes) {
    const said = sizeIn(note.text);
    about.pairs.push(...Object.entries(said?.size ?? {}));
    if (/\d/.test(said?.rest ?? note.text)) problems.passOver(note);
  }
  return about;
}

function partsOfTable(lines: readonly Line[], problems: Problems): Parts {
  const table = readTable(lines, (cell) => animalField(cell) !== undefined, problems);
  if (!table) {
    refuse(
      msg(
        'This is neither JSON nor a table with the headings riga, colonna, tipo, delta_riga and delta_colonna.',
      ),
    );
  }
  const spelling = spellingOf(table.headings);
  const place = { line: table.headings.line };
  for (const field of ANIMAL_FIELDS) {
    if (table.headings.pairs.some(([heading]) => animalField(heading) === field)) continue;
    refuse(msg(str`The column ${spelling(field)} is missing.`), place);
  }
  if (table.rows.length === 0) problems.add(msg('There are no animals below the headings.'), place);
  const animals = table.rows.map((row): [Fields, Place] => [row, { line: row.line }]);
  return { animals, about: sizeInNotes(table.notes, problems), isExport: false, spelling };
}

function readAnimals(
  parts: Parts,
  size: Size,
  taken: TakenCells,
  isLiving: boolean,
  problems: Problems,
): Animal[] {
  const animals = new Map<number, Animal>();
  for (const [fields, place] of parts.animals) {
    const record = new RecordReader(fields, animalField, place, problems, parts.spelling);
    const cell = record.cell('row', 'col', size);
    const kind = record.word('kind', species, msg('0 or orca, 1 or sea lion'));
    const dRow = record.integer('dRow');
    const dCol = record.integer('dCol');
    if (cell) taken.add(cell, place);

    // Only our own ids are kept: a feed's `id` is its database's business.
    const own = new RecordReader(
      fields,
      (key) =>
        (parts.isExport && key === 'id') || (isLiving && (key === 'towardsBirth' || key === 'hunger'))
          ? key
          : undefined,
      place,
      problems,
    );
    const id = own.optionalInteger('id', 0) ?? animals.size + 1;
    if (animals.has(id)) own.fault('id', msg(str`Another animal already has the id ${id}.`));
    const [towardsBirth, hunger] = [
      own.optionalInteger('towardsBirth', 0, RATE_BOUNDS[1]),
      own.optionalInteger('hunger', 0, RATE_BOUNDS[1]),
    ];
    const counters = {
      ...(towardsBirth !== undefined && { towardsBirth }),
      ...(hunger !== undefined && kind === 'orca' && { hunger }),
    };
    if (cell && kind && dRow !== undefined && dCol !== undefined)
      animals.set(id, { id, kind, ...cell, dRow, dCol, ...counters });
  }
  return [...animals.values()];
}

function readObstacles(
  list: Value | undefined,
  size: Size,
  taken: TakenCells,
  problems: Problems,
): Obstacle[] {
  const names = (key: string): AnimalField | 'by' | 'since' | undefined =>
    key === 'by' || key === 'since' ? key : animalField(key);
  const obstacles: Obstacle[] = [];
  for (const [fields, place] of recordsOf(list, problems)) {
    const record = new RecordReader(fields, names, place, problems);
    const cell = record.cell('row', 'col', size);
    const by = record.optional('by');
    const since = record.optionalInteger('since', 0);
    if (!cell) continue;
    taken.add(cell, place);
    const isPlaced = typeof by === 'string' && /^\w{1,16}$/.test(by) && since !== undefined;
    obstacles.push(isPlaced ? { ...cell, by, since } : cell);
  }
  return obstacles;
}

/** Reads an ocean from any of the forms that the docs list, or throws `BadScenario`. */
export function readOcean(
  source: Source,
  { limits, size: least, seed, randomSeed }: StartOptions,
  problems: Problems,
): Ocean {
  const { oceanSide } = { ...OCEAN_LIMITS, ...limits };
  const parts =
    source.form === 'json' ? partsOfJson(source.value, problems) : partsOfTable(source.lines, problems);

  const about = new RecordReader(parts.about, oceanField, {}, problems);
  const side = about.optionalInteger('size', 1, oceanSide);
  const dimension = (field: 'rows' | 'cols'): number =>
    about.optional(field) === undefined
      ? (side ?? Math.max(DEFAULT_SIZE[field], least?.[field] ?? 0))
      : (about.integer(field, 1, oceanSide) ?? Infinity);
  const size = { rows: dimension('rows'), cols: dimension('cols') };
  const epoch = about.optionalInteger('epoch', 0, 1e9) ?? 0;

  if (source.form === 'text' && parts.about.pairs.length === 0)
    problems.offBoardAdvice = msg(
      'For a larger ocean, write its size above the headings, as in "Size 30x30".',
    );
  const taken = new TakenCells(problems);
  const life = readLife(about.optional('life'), parts.about, problems);
  const animals = readAnimals(parts, size, taken, life !== undefined, problems);
  const obstacles = readObstacles(about.optional('obstacles'), size, taken, problems);
  const [ownSeed, nextId] = life
    ? [about.optionalInteger('seed'), about.optionalInteger('nextId', 0, LARGEST_ID)]
    : [];
  if (life && animals.some(({ id }) => id > LARGEST_ID))
    problems.add(msg(str`In a living ocean, an id may be ${LARGEST_ID} at most.`), {}, 'id');
  problems.check();
  const ocean: Ocean = { game: 'ocean', epoch, ...size, animals, obstacles };
  return life ? withLife(ocean, life, ownSeed ?? seed ?? randomSeed, nextId) : ocean;
}
