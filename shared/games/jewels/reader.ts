import { msg, str } from '@lit/localize';
import { cellName, readingOrder } from '../../grid.ts';
import { SCENARIO_LIMITS } from '../../scenario/limits.ts';
import { Problems } from '../../scenario/problems.ts';
import { openScenario } from '../../scenario/source.ts';
import { isCollectable } from './item.ts';
import { ITEMS } from './map.ts';
import type { Sketch } from './presets.ts';
import { readExport } from './read-export.ts';
import { readList } from './read-list.ts';
import { isMapRow, readMap } from './read-map.ts';
import type { PlacedItem, Rules } from './state.ts';

function readText(text: string, problems: Problems): Sketch {
  const lines = text.split('\n');
  return lines.some(isMapRow) ? readMap(lines, problems) : readList(lines, problems);
}

function hasJewel(items: readonly PlacedItem[]): boolean {
  return items.some(({ kind }) => isCollectable(ITEMS[kind]));
}

/** Reads a printed map, a list of items or an export, or throws `BadScenario`. */
export function readJewels(scenario: unknown, rules?: Rules, limits = SCENARIO_LIMITS): Sketch {
  const problems = new Problems();
  const source = openScenario(scenario, limits);
  const sketch =
    source.form === 'json' ? readExport(source.value, problems) : readText(source.text, problems);
  problems.check();

  const opening = sketch.opening ?? sketch;
  if (!hasJewel(opening.items) || (!hasJewel(sketch.items) && sketch.status !== 'won')) {
    problems.add(msg('No jewels were found. Give a printed map, or lines such as "Red - (1, 9)".'));
  }
  const radioactive = [...sketch.items, ...opening.items].find(({ kind }) => kind === 'radioactive');
  if (radioactive && (rules ?? sketch.rules) === 'classic') {
    problems.add(msg(str`${cellName(radioactive)} is radioactive, which only the energy rules allow.`));
  }
  problems.check();
  return { ...sketch, items: sketch.items.toSorted(readingOrder) };
}
