import { cellAt, indexOf } from '../../grid.ts';
import type { Shorthand } from '../game.ts';
import { DIRECTIONS, LETTERS } from '../jewels/state.ts';
import type { Arena, ArenaDelta } from './state.ts';

/** Cells are numbered as on a map that is larger than any, since an arena's may grow. */
const ANY_MAP = { rows: 64, cols: 64 };
const JEWELS = ['red', 'green', 'blue'] as const;

/**
 * `#BEAT` is a beat, and `ROBOT KEY ENERGY` without the spaces a command. A haul adds, after commas, the bag's count and
 * value, and for each jewel the cell that it left, the cell of the new one, and that one's kind.
 */
export const arenaShorthand: Shorthand<Arena, ArenaDelta> = {
  pack(delta) {
    if (delta.type !== 'arena-robot') return delta.type === 'arena-beat' ? `#${delta.beat}` : undefined;
    const { robot, did, energy, haul } = delta;
    const command = robot + LETTERS[did] + energy;
    if (!haul) return command;
    const { bag, taken, dropped } = haul;
    const jewels = dropped.map((jewel, nth) => [
      indexOf(ANY_MAP, taken[nth] ?? jewel),
      indexOf(ANY_MAP, jewel),
      JEWELS.findIndex((kind) => kind === jewel.kind),
    ]);
    return taken.length === dropped.length ? [command, bag.count, bag.value, jewels].join() : undefined;
  },
  unpack(text) {
    const [robot = 0, energy = 0, count, value = 0, ...jewels] = text.split(/\D/).map(Number);
    if (text[0] === '#') return { type: 'arena-beat', beat: energy };
    const did = DIRECTIONS.find((each) => text.includes(LETTERS[each])) ?? 'use';
    const column = (offset: number): number[] => jewels.filter((_, place) => place % 3 === offset);
    const dropped = column(1).map((cell, nth) => ({
      kind: JEWELS[column(2)[nth] ?? 0] ?? 'red',
      ...cellAt(ANY_MAP, cell),
    }));
    const haul = count && {
      bag: { count, value },
      taken: column(0).map((cell) => cellAt(ANY_MAP, cell)),
      dropped,
    };
    return { type: 'arena-robot', robot, did, energy, ...(haul && { haul }) };
  },
};
