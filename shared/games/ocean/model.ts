import { indexOf, type Cell } from '../../grid.ts';
import { UnknownDelta, type GameModel, type Piece } from '../game.ts';
import { unpackBits } from '../../bits.ts';
import { afterLivingEpoch } from './life.ts';
import { oceanMotion } from './motion.ts';
import { oceanShorthand } from './shorthand.ts';
import {
  landingOf,
  population,
  type Animal,
  type Obstacle,
  type Ocean,
  type OceanCommand,
  type OceanDelta,
} from './state.ts';

/**
 * The animal is copied with a spread on purpose. V8 would allocate an object literal here in the old
 * generation, which then needs a full garbage collection every few seconds.
 */
function afterJump(ocean: Ocean, animal: Animal): Animal {
  const { row, col } = landingOf(ocean, animal);
  return { ...animal, row, col };
}

function obstaclesWithout(ocean: Ocean, cells: readonly Cell[] | undefined): readonly Obstacle[] {
  if (!cells) return ocean.obstacles;
  const gone = new Set(cells.map((cell) => indexOf(ocean, cell)));
  return ocean.obstacles.filter((obstacle) => !gone.has(indexOf(ocean, obstacle)));
}

function apply(ocean: Ocean, delta: OceanDelta): Ocean {
  switch (delta.type) {
    case 'epoch': {
      const jumped = unpackBits(delta.jumped, ocean.animals.length);
      const eaten = delta.eaten && new Set(delta.eaten);
      const moved = ocean.animals.map((animal, index) => (jumped[index] ? afterJump(ocean, animal) : animal));
      return {
        ...ocean,
        epoch: ocean.epoch + 1,
        animals: eaten ? moved.filter(({ id }) => !eaten.has(id)) : moved,
        obstacles: obstaclesWithout(ocean, delta.melted),
      };
    }
    case 'living-epoch':
      return {
        ...ocean,
        epoch: ocean.epoch + 1,
        ...afterLivingEpoch(ocean, delta),
        obstacles: obstaclesWithout(ocean, delta.melted),
      };
    case 'obstacles': {
      const kept = obstaclesWithout(ocean, delta.lifted);
      return { ...ocean, obstacles: delta.placed ? [...kept, delta.placed] : kept };
    }
    default:
      throw new UnknownDelta(delta);
  }
}

function pieces(ocean: Ocean): Piece[] {
  return [
    ...ocean.obstacles.map(({ row, col }) => ({ id: `${row},${col}`, kind: 'obstacle', row, col })),
    ...ocean.animals.map(({ id, kind, row, col }) => ({ id: String(id), kind, row, col })),
  ];
}

/** The ocean, as its viewers know it. */
export const oceanModel: GameModel<Ocean, OceanCommand, OceanDelta> = {
  apply,
  pieces,
  actions: { step: 'advance', obstacle: 'edit' },
  ending: () => undefined,
  turn: (ocean) => ocean.epoch,
  size: ({ rows, cols }) => ({ rows, cols }),
  columns: ['epoch', 'orcas', 'sea_lions', 'obstacles'],
  measure: (ocean) => [
    ocean.epoch,
    population(ocean, 'orca'),
    population(ocean, 'sea-lion'),
    ocean.obstacles.length,
  ],
  measureAtEnd: (row, [, , , obstacles], delta) => [
    ...row.slice(0, 3),
    Number(obstacles) + ((delta.type !== 'obstacles' && delta.melted?.length) || 0),
  ],
  conditions: ({ life, seed = 0, rows }) => life && { size: rows, ...life, seed },
  conditionColumns: {
    size: 'size',
    pupEvery: 'pup_every',
    calfEvery: 'calf_every',
    starveAfter: 'starve_after',
    seed: 'seed',
  },
  shorthand: oceanShorthand,
  motion: oceanMotion,
};
