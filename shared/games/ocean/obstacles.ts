import { cellName, contains, indexOf, sameCell, type Cell } from '../../grid.ts';
import { Refusal } from '../../refusal.ts';
import type { Conditions } from '../game.ts';
import type { Obstacle, ObstaclesDelta, Ocean } from './state.ts';

function cellsOf(obstacles: readonly Obstacle[]): Cell[] {
  return obstacles.map(({ row, col }) => ({ row, col }));
}

/** Makes a cell as the author wants it. At their budget, a new obstacle takes the place of their oldest. */
export function decideObstacle(
  ocean: Ocean,
  cell: Cell,
  present: boolean,
  { author = 'host', budget = null, ownEditsOnly }: Conditions,
): ObstaclesDelta {
  if (!contains(ocean, cell)) {
    throw new Refusal('out-of-bounds', `${cellName(cell)} is outside the ${ocean.rows}×${ocean.cols} ocean.`);
  }
  const there = ocean.obstacles.find((obstacle) => sameCell(obstacle, cell));
  if (!!there === present) return { type: 'obstacles' };
  if (there && ownEditsOnly && there.by !== author)
    throw new Refusal('occupied', `The obstacle on ${cellName(cell)} is somebody else's.`);
  if (!present) return { type: 'obstacles', lifted: [cell] };
  if (ocean.animals.some((animal) => sameCell(animal, cell))) {
    throw new Refusal('occupied', `There is an animal on ${cellName(cell)}.`);
  }
  const own = budget === null ? [] : ocean.obstacles.filter(({ by }) => by === author);
  const oldest = own.slice(0, Math.max(0, own.length + 1 - (budget ?? 0)));
  return {
    type: 'obstacles',
    placed: { ...cell, by: author, since: ocean.epoch },
    ...(oldest.length > 0 && { lifted: cellsOf(oldest) }),
  };
}

/** Lifts all obstacles, or one author's. */
export function clearObstacles(ocean: Ocean, author?: string): ObstaclesDelta {
  const lifted = cellsOf(ocean.obstacles.filter(({ by }) => author === undefined || by === author));
  return { type: 'obstacles', lifted };
}

/** The first ocean with the present obstacles, less those that would stand on an animal. */
export function withObstacles(first: Ocean, present: Ocean): Ocean {
  const taken = new Set(first.animals.map((animal) => indexOf(first, animal)));
  const obstacles = present.obstacles
    .filter((obstacle) => !taken.has(indexOf(first, obstacle)))
    .map((obstacle) => (obstacle.since === undefined ? obstacle : { ...obstacle, since: first.epoch }));
  return { ...first, obstacles };
}
