import { sameCell } from '../../grid.ts';
import { UnknownDelta, type GameModel } from '../game.ts';
import { LETTERS, type Jewels, type JewelsCommand, type JewelsDelta } from './state.ts';

function apply(game: Jewels, delta: JewelsDelta): Jewels {
  const turn = game.turn + 1;
  switch (delta.type) {
    case 'robot': {
      const { robot, energy, bag, status, taken } = delta;
      const items =
        taken.length === 0
          ? game.items
          : game.items.filter((item) => !taken.some((cell) => sameCell(cell, item)));
      return { ...game, turn, robot, energy, bag, status, items };
    }
    case 'level': {
      const { level, size, opening } = delta;
      return { ...game, ...opening, turn, level, size, opening, status: 'playing' };
    }
    default:
      throw new UnknownDelta(delta);
  }
}

/** The robot's id among the pieces. Each level has a robot of its own. */
export function robotId(level: number): string {
  return `${level}:robot`;
}

/** Jewel Collector, as its viewers know it. */
export const jewelsModel: GameModel<Jewels, JewelsCommand, JewelsDelta> = {
  apply,
  actions: { move: 'drive', use: 'drive', retry: 'drive' },
  ending: ({ status }) => (status === 'playing' ? undefined : status),
  turn: (game) => game.turn,
  size: ({ size }) => ({ rows: size, cols: size }),
  pieces: ({ level, items, robot }) => [
    ...items.map((item) => ({ id: `${level}:${item.row},${item.col}`, ...item })),
    { id: robotId(level), kind: 'robot', ...robot },
  ],
  letterOf: (delta) => (delta.type === 'robot' ? LETTERS[delta.did] : ''),
  columns: ['turn', 'level', 'energy', 'bag_count', 'bag_value', 'row', 'col', 'status', 'command'],
  measure: ({ turn, level, energy, bag, robot, status }, delta) => [
    turn,
    level,
    energy,
    bag.count,
    bag.value,
    robot.row,
    robot.col,
    status,
    delta?.did ?? null,
  ],
};
