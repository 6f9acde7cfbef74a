import type { Arena, ArenaCommand, Rival } from '../../games/arena/state.ts';
import { isCollectable, TREE, type Item } from '../../games/jewels/items.ts';
import { JewelMap } from '../../games/jewels/map.ts';
import { findPath } from '../../games/jewels/pathfinding.ts';

/** At a tree it charges up to the first, and it leaves for one while it still has the second to spare. */
const [ENOUGH, SPARE] = [24, 4];

/** An arena as one robot meets it. The others are in its way as water is. */
export function mapFor({ size, items, robots }: Arena, own: Rival): JewelMap {
  const others = robots.flatMap(({ id, row, col }) =>
    id === own.id ? [] : { kind: 'water' as const, row, col },
  );
  return new JewelMap(size, [...items, ...others]);
}

/** What a computer's robot does: it goes for the nearest jewel, and to a tree in time. Nothing if it has no way. */
export function computerMove(arena: Arena, robot: Rival): ArenaCommand | undefined {
  const map = mapFor(arena, robot);
  const [jewel, tree] = [isCollectable, (item: Item) => item === TREE].map((wanted) =>
    findPath(map, robot, wanted),
  );
  const needsTree =
    tree && jewel?.cost !== 0 && robot.energy < (tree.cost === 0 ? ENOUGH : tree.cost + SPARE);
  const path = needsTree ? tree : jewel;
  const direction = path?.directions[0];
  return path && (direction ? { type: 'move', direction } : { type: 'use' });
}
