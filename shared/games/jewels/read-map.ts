import { msg, str } from '@lit/localize';
import { cellName, type Cell } from '../../grid.ts';
import { excerpt, refuse, type Line, type Problems } from '../../scenario/problems.ts';
import { sizeIn } from '../../scenario/size.ts';
import { ITEMS } from './items.ts';
import { EMPTY_SYMBOL } from './map.ts';
import type { LoadedMap } from './presets.ts';
import { readStatus } from './read-status.ts';
import { ROBOT_SYMBOL } from './robot.ts';
import { HOME, LARGEST_SIZE, type ItemKind, type PlacedItem } from './state.ts';

const MEANINGS = new Map<string, ItemKind | 'robot' | 'empty'>([
  ...Object.values(ITEMS).map(({ symbol, kind }) => [symbol, kind] as const),
  [ROBOT_SYMBOL, 'robot'],
  // A word processor turns two hyphens into a dash.
  ...[EMPTY_SYMBOL, '–', '—', '−−', '––'].map((symbol) => [symbol, 'empty'] as const),
]);

/** A row of a printed map. */
export interface MapRow {
  readonly symbols: readonly string[];
  readonly line: number;
}

/** No map is this wide, however it is spaced. */
const LONGEST_PACKED_ROW = 1000;

function spacedSymbols(line: string): string[] {
  return line.toUpperCase().match(/[^\s,;|"']+/g) ?? [];
}

function packedSymbols(line: string): string[] {
  const text = line.replace(/^[\s|"']{1,99}|[\s|"']{1,99}$/g, '').toUpperCase();
  return /[\s\d]/.test(text) ? [] : (text.match(/—|–(?!–)|..?/g) ?? []);
}

/** The lines that are mostly symbols of the printed map. */
function rowsBy(symbolsOf: (line: string) => string[], lines: readonly Line[]): MapRow[] {
  return lines.flatMap(({ text, line }) => {
    const symbols = symbolsOf(text);
    const known = symbols.filter((symbol) => MEANINGS.has(symbol)).length;
    const allLookAlike =
      symbolsOf === spacedSymbols && symbols.length >= 2 && symbols.every((symbol) => /^\D{2}$/.test(symbol));
    return (known >= 2 || allLookAlike) && known * 2 >= symbols.length ? [{ symbols, line }] : [];
  });
}

/** Whether a row could just as well be a rule, such as `------` or `######`. */
function isPlain({ symbols }: MapRow): boolean {
  return symbols.every((symbol) => MEANINGS.get(symbol) === 'empty' || MEANINGS.get(symbol) === 'water');
}

/** The rows of a printed map, with spaces between its cells or without. None if the text is not one. */
export function mapRowsIn(lines: readonly Line[]): MapRow[] {
  const spaced = rowsBy(spacedSymbols, lines);
  if (spaced.length > 0) return spaced;
  const packed = rowsBy(
    packedSymbols,
    lines.filter(({ text }) => text.length <= LONGEST_PACKED_ROW),
  );
  const width = packed.find((row) => !isPlain(row))?.symbols.length;
  if (width === undefined) return [];
  const isRule = (row: MapRow, index: number): boolean =>
    (index === 0 || index === packed.length - 1) && isPlain(row) && row.symbols.length !== width;
  return packed.filter((row, index) => !isRule(row, index));
}

/** The lines around a map, less any sentence that gives its true size. */
function linesAround(rows: readonly MapRow[], lines: readonly Line[]): Line[] {
  const inMap = new Set(rows.map(({ line }) => line));
  return lines
    .filter(({ line }) => !inMap.has(line))
    .map((line) => {
      const said = sizeIn(line.text);
      const isTrue = said && Object.values(said.size).every((side) => side === rows.length);
      return isTrue ? { ...line, text: said.rest } : line;
    });
}

/** Reads the map as the game prints it. The lines around it may give the level, the energy and the bag. */
export function readMap(rows: readonly MapRow[], lines: readonly Line[], problems: Problems): LoadedMap {
  const widths = rows.map(({ symbols }) => symbols.length).sort((a, b) => a - b);
  const size = widths.includes(rows.length) ? rows.length : (widths[widths.length >> 1] ?? 0);
  if (size > LARGEST_SIZE)
    refuse(msg(str`A map may be ${LARGEST_SIZE} cells wide at most, and this one has ${size}.`));
  if (rows.length > size && rows.length % size === 0)
    refuse(msg(str`These ${rows.length} rows of ${size} cells look like several maps. Keep one.`));
  if (rows.length !== size)
    refuse(msg(str`A map is square, but this one has ${rows.length} rows of ${size} cells.`));

  const items: PlacedItem[] = [];
  let robot: Cell | undefined;
  rows.forEach(({ symbols, line }, row) => {
    if (symbols.length !== size) {
      problems.add(msg(str`This row has ${symbols.length} cells where ${size} are expected.`), { line });
    }
    symbols.slice(0, size).forEach((symbol, col) => {
      const meaning = MEANINGS.get(symbol);
      const here = cellName({ row, col });
      if (!meaning)
        problems.add(msg(str`"${excerpt(symbol)}" at ${here} is not a symbol of the map.`), { line });
      else if (meaning === 'robot' && robot) problems.add(twoRobots(robot, { row, col }), { line });
      else if (meaning === 'robot') robot = { row, col };
      else if (meaning !== 'empty') items.push({ kind: meaning, row, col });
    });
  });
  if (!robot) problems.add(msg('The map has no robot. Write ME where it starts.'));
  return { size, items, robot: robot ?? HOME, ...readStatus(linesAround(rows, lines), problems) };
}

/** The complaint about a second robot. */
export function twoRobots(first: Cell, second: Cell): string {
  return msg(str`There are two robots, at ${cellName(first)} and at ${cellName(second)}. Keep one.`);
}
