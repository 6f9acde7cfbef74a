import { ITEMS } from '../../games/jewels/items.ts';
import { beginJewels } from '../../games/jewels/presets.ts';
import { ROBOT_SYMBOL } from '../../games/jewels/robot.ts';
import { HOME, type Jewels, type PlacedItem } from '../../games/jewels/state.ts';

/** A map as the game itself has printed it. A page needs no reader of scenarios for that. */
export function printedMap(text: string): Jewels {
  const rows = text.split('\n').slice(0, -1);
  const items: PlacedItem[] = [];
  let robot = HOME;
  for (const [row, line] of rows.entries())
    for (const [col, symbol] of line.split(' ').entries()) {
      const kind = Object.values(ITEMS).find((item) => item.symbol === symbol)?.kind;
      if (kind) items.push({ kind, row, col });
      if (symbol === ROBOT_SYMBOL) robot = { row, col };
    }
  const [, energy] = /Energy (\d+)/.exec(text) ?? [];
  const layout = { size: rows.length, items, robot, energy: energy === undefined ? null : Number(energy) };
  return { ...beginJewels(layout, energy === undefined ? 'classic' : 'energy', 0), lastLevel: 1 };
}
