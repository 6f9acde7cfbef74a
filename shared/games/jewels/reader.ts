import { msg, str } from '@lit/localize';
import { cellName, readingOrder } from '../../grid.ts';
import type { Line, Problems } from '../../scenario/problems.ts';
import type { Source } from '../../scenario/source.ts';
import { isCollectable, ITEMS } from './items.ts';
import type { LoadedMap } from './presets.ts';
import { readExport } from './read-export.ts';
import { readList } from './read-list.ts';
import { mapRowsIn, readMap } from './read-map.ts';
import type { PlacedItem, Rules } from './state.ts';

function readText(lines: readonly Line[], problems: Problems): LoadedMap {
  const rows = mapRowsIn(lines);
  return rows.length > 0 ? readMap(rows, lines, problems) : readList(lines, problems);
}

function hasJewel(items: readonly PlacedItem[]): boolean {
  return items.some(({ kind }) => isCollectable(ITEMS[kind]));
}

/** Reads a printed map, a list of items or an export, or throws `BadScenario`. */
export function readJewels(source: Source, problems: Problems, rules?: Rules): LoadedMap {
  const loaded =
    source.form === 'json' ? readExport(source.value, problems) : readText(source.lines, problems);
  problems.check();

  const opening = loaded.opening ?? loaded;
  if (!hasJewel(opening.items) || (!hasJewel(loaded.items) && loaded.status !== 'won')) {
    problems.add(msg('No jewels were found. Give a printed map, or lines such as "Red - (1, 9)".'));
  }
  const radioactive = [...loaded.items, ...opening.items].find(({ kind }) => kind === 'radioactive');
  if (radioactive && (rules ?? loaded.rules) === 'classic') {
    problems.add(msg(str`${cellName(radioactive)} is radioactive, which only the energy rules allow.`));
  }
  problems.check();
  return { ...loaded, items: loaded.items.toSorted(readingOrder) };
}
