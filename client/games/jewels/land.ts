import { jewelsModel } from '../../../shared/games/jewels/model.ts';
import type { Jewels, PlacedItem } from '../../../shared/games/jewels/state.ts';
import { cellAt, contains, indexOf, type Cell } from '../../../shared/grid.ts';
import type { Scene } from '../../board/scene.ts';
import { jewelsAppearance } from './appearance.ts';

/** A map's scene with some of its items, without the last rows and columns if they hold only water and trees. */
export function landScene(map: Jewels, items: readonly PlacedItem[]): Scene {
  const size = jewelsModel.size(map);
  const scenery = new Set(
    map.items.flatMap((item) => (item.kind === 'water' || item.kind === 'tree' ? indexOf(size, item) : [])),
  );
  const land = Array.from({ length: map.size ** 2 }, (_, index) => index).flatMap((index) =>
    scenery.has(index) ? [] : cellAt(size, index),
  );
  const extent = (side: keyof Cell): number =>
    Math.min(map.size, Math.max(...land.map((cell) => cell[side])) + 2);
  const shown = { rows: extent('row'), cols: extent('col') };
  return {
    ...jewelsAppearance.scene({ ...map, items: items.filter((item) => contains(shown, item)) }),
    ...shown,
  };
}
