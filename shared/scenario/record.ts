import { msg, str } from '@lit/localize';
import { cellName, type Cell, type Size } from '../grid.ts';
import { Fields, type Value } from './json.ts';
import { excerpt, placeName, type Place, type Problems } from './problems.ts';
import { wholeNumber } from './words.ts';

/** Says which field a key stands for. */
export type FieldNames<Field> = (key: string) => Field | undefined;

/** Reads the fields of one record. A method that gives nothing has noted why. */
export class RecordReader<Field extends string> {
  readonly #found = new Map<Field, { key: string; value: Value }>();

  constructor(
    fields: Fields,
    names: FieldNames<Field>,
    readonly place: Place,
    private readonly problems: Problems,
    /** What the file calls a field that this record lacks. */
    private readonly spelling: (field: Field) => string = (field) => field,
  ) {
    for (const [key, value] of fields.pairs) {
      const field = names(key);
      if (field === undefined) continue;
      const earlier = this.#found.get(field);
      if (!earlier) this.#found.set(field, { key: excerpt(key), value });
      else if (earlier.value !== value) {
        this.fault(
          field,
          msg(str`${earlier.key} is given twice, as ${excerpt(earlier.value)} and as ${excerpt(value)}.`),
        );
      }
    }
  }

  /** A field's value, if it is there and not blank. This one notes nothing. */
  optional(field: Field): Value | undefined {
    const value = this.#found.get(field)?.value;
    return value === null || (typeof value === 'string' && value.trim() === '') ? undefined : value;
  }

  /** A field's name as the file spells it. */
  name(field: Field): string {
    return this.#found.get(field)?.key ?? this.spelling(field);
  }

  fault(field: Field, cause: string): undefined {
    return this.problems.add(cause, this.place, this.name(field));
  }

  required(field: Field): Value | undefined {
    return this.optional(field) ?? this.fault(field, msg(str`${this.name(field)} is missing or empty.`));
  }

  integer(field: Field, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER): number | undefined {
    const value = this.required(field);
    if (value === undefined) return undefined;
    const name = this.name(field);
    const number = wholeNumber(value);
    if (number === undefined) {
      return this.fault(
        field,
        msg(str`${name} is "${excerpt(value)}", where a plain whole number is expected.`),
      );
    }
    if (number >= min && number <= max) return number;
    return this.fault(field, msg(str`${name} is ${number}, but must be from ${min} to ${max}.`));
  }

  /** Like {@link integer}, for a field that may be left out. */
  optionalInteger(field: Field, min?: number, max?: number): number | undefined {
    return this.optional(field) === undefined ? undefined : this.integer(field, min, max);
  }

  /** One of a vocabulary's meanings; `expected` lists them for the reader of the message. */
  word<Meaning>(field: Field, meanings: FieldNames<Meaning>, expected: string): Meaning | undefined {
    const value = this.required(field);
    if (value === undefined) return undefined;
    const number = wholeNumber(value);
    // A vocabulary ignores punctuation, which would make 1 of "-1" and "0.1".
    const isOddNumber = number === undefined ? /\d/.test(excerpt(value)) : number < 0;
    const meaning = isOddNumber ? undefined : meanings(excerpt(number ?? value));
    return (
      meaning ??
      this.fault(field, msg(str`${this.name(field)} is "${excerpt(value)}". Expected: ${expected}.`))
    );
  }

  /** A place on a board of the given size. */
  cell(rowField: Field, colField: Field, { rows, cols }: Size): Cell | undefined {
    let row = this.integer(rowField);
    let col = this.integer(colField);
    const offBoard = (field: Field, at: number, cause: string): undefined => {
      const advice = at < 0 ? '' : this.problems.offBoardAdvice;
      if (advice) this.problems.offBoardAdvice = '';
      return this.fault(field, `${cause} ${advice}`.trimEnd());
    };
    if (row !== undefined && (row < 0 || row >= rows)) {
      row = offBoard(
        rowField,
        row,
        msg(str`${this.name(rowField)} ${row} is off the board: rows run from 0 to ${rows - 1}.`),
      );
    }
    if (col !== undefined && (col < 0 || col >= cols)) {
      col = offBoard(
        colField,
        col,
        msg(str`${this.name(colField)} ${col} is off the board: columns run from 0 to ${cols - 1}.`),
      );
    }
    return row === undefined || col === undefined ? undefined : { row, col };
  }
}

/** Goes through a list, noting whatever in it is not a record. */
export function* recordsOf(list: Value | undefined, problems: Problems): Generator<[Fields, Place]> {
  if (list === undefined) return;
  for (const [index, value] of (Array.isArray(list) ? list : [list]).entries()) {
    if (value instanceof Fields) yield [value, { record: index + 1, line: value.line }];
    else
      problems.add(msg('This should be a record with named fields, in curly brackets.'), {
        record: index + 1,
      });
  }
}

/** Notices when two things claim one cell. */
export class TakenCells {
  readonly #taken = new Map<string, Place>();

  constructor(private readonly problems: Problems) {}

  add(cell: Cell, place: Place): void {
    const name = cellName(cell);
    const earlier = this.#taken.get(name);
    if (!earlier) this.#taken.set(name, place);
    else this.problems.add(msg(str`The cell ${name} is already taken by ${placeName(earlier)}.`), place);
  }
}
