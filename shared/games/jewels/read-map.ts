import { msg, str } from '@lit/localize';
import { cellName, type Cell } from '../../grid.ts';
import { excerpt, refuse, type Problems } from '../../scenario/problems.ts';
import type { Line } from '../../scenario/source.ts';
import { ITEMS } from './items.ts';
import { EMPTY_SYMBOL } from './map.ts';
import type { LoadedMap } from './presets.ts';
import { ROBOT_SYMBOL } from './robot.ts';
import { HOME, LARGEST_SIZE, type ItemKind, type PlacedItem } from './state.ts';

const MEANINGS = new Map<string, ItemKind | 'robot' | 'empty'>([
  ...Object.values(ITEMS).map(({ symbol, kind }) => [symbol, kind] as const),
  [ROBOT_SYMBOL, 'robot'],
  // A word processor turns two hyphens into a dash.
  ...[EMPTY_SYMBOL, '–', '—', '−−', '––'].map((symbol) => [symbol, 'empty'] as const),
]);

function symbolsOf(line: string): string[] {
  return line.toUpperCase().match(/[^\s,;|"']+/g) ?? [];
}

/** Whether a line is mostly symbols of the printed map. */
export function isMapRow(line: string): boolean {
  const symbols = symbolsOf(line);
  const known = symbols.filter((symbol) => MEANINGS.has(symbol)).length;
  const allLookAlike = symbols.length >= 2 && symbols.every((symbol) => /^\D{2}$/.test(symbol));
  return (known >= 2 || allLookAlike) && known * 2 >= symbols.length;
}

/** The figures that the console prints around a map. */
function readStatus(lines: readonly Line[]): Pick<LoadedMap, 'level' | 'energy' | 'bag'> {
  const text = lines.map((line) => line.text).join('\n');
  const figure = (label: string): number | undefined => {
    const digits = new RegExp(`(?:^|\\|) {0,9}${label}[: ]{1,9}(\\d{1,9})\\b`, 'im').exec(text)?.[1];
    return digits === undefined ? undefined : Number(digits);
  };
  return {
    level: Math.max(1, figure('level') ?? 1),
    energy: figure('energy') ?? null,
    bag: { count: figure('bag total items') ?? 0, value: figure('bag total value') ?? 0 },
  };
}

/** Reads the map as the game prints it. The lines around it may give the level, the energy and the bag. */
export function readMap(lines: readonly Line[], problems: Problems): LoadedMap {
  const rows = lines.flatMap(({ text, line }) =>
    isMapRow(text) ? [{ symbols: symbolsOf(text), line }] : [],
  );
  const widths = rows.map(({ symbols }) => symbols.length).sort((a, b) => a - b);
  const size = widths.includes(rows.length) ? rows.length : (widths[widths.length >> 1] ?? 0);
  if (size > LARGEST_SIZE)
    refuse(msg(str`A map may be ${LARGEST_SIZE} cells wide at most, and this one has ${size}.`));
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
  return { size, items, robot: robot ?? HOME, ...readStatus(lines) };
}

/** The complaint about a second robot. */
export function twoRobots(first: Cell, second: Cell): string {
  return msg(str`There are two robots, at ${cellName(first)} and at ${cellName(second)}. Keep one.`);
}
