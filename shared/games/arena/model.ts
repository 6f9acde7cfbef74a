import { sameCell } from '../../grid.ts';
import { UnknownDelta, type GameModel } from '../game.ts';
import { beside } from '../jewels/state.ts';
import { arenaShorthand } from './shorthand.ts';
import type { Arena, ArenaCommand, ArenaDelta } from './state.ts';

function apply(arena: Arena, delta: ArenaDelta): Arena {
  const { robots, items, away, beat } = arena;
  switch (delta.type) {
    case 'arena-beat':
      return { ...arena, beat: delta.beat };
    case 'arena-robot': {
      const { did, energy, haul } = delta;
      return {
        ...arena,
        turn: arena.turn + 1,
        items: haul
          ? [...items.filter((item) => !haul.taken.some((cell) => sameCell(cell, item))), ...haul.dropped]
          : items,
        robots: robots.map((robot) =>
          robot.id === delta.robot
            ? {
                ...robot,
                ...(did !== 'use' && beside(robot, did)),
                energy,
                bag: haul?.bag ?? robot.bag,
                commands: robot.commands + 1,
                actedAt: beat,
              }
            : robot,
        ),
      };
    }
    case 'arena-changed': {
      const { entered = [], left = [], size = arena.size, added = [] } = delta;
      const others = [...robots, ...away].filter(({ id }) => !entered.some((robot) => robot.id === id));
      const isAway = (robot: (typeof robots)[number]): boolean =>
        left.includes(robot.id) || away.includes(robot);
      return {
        ...arena,
        size,
        items: [...items, ...added],
        robots: [...others.filter((robot) => !isAway(robot)), ...entered],
        away: others.filter(isAway),
      };
    }
    default:
      throw new UnknownDelta(delta);
  }
}

/** An arena, as its viewers know it. */
export const arenaModel: GameModel<Arena, ArenaCommand, ArenaDelta> = {
  apply,
  actions: { move: 'drive', use: 'drive' },
  ending: () => undefined,
  turn: (arena) => arena.turn,
  size: ({ size }) => ({ rows: size, cols: size }),
  pieces: ({ items, robots }) => [
    ...items.map((item) => ({ id: `${item.row},${item.col}`, ...item })),
    ...robots.map(({ id, row, col }) => ({ id: `${id}`, kind: 'robot', row, col })),
  ],
  columns: ['turn'],
  measure: ({ turn }) => [turn],
  shorthand: arenaShorthand,
};
