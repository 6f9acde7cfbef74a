// What a command does to one robot. The server decides by it, and a player's page predicts by it.
import { cellName, sameCell, type Cell } from '../../grid.ts';
import { Refusal, type ErrorCode } from '../../refusal.ts';
import { JewelMap } from '../jewels/map.ts';
import { Robot } from '../jewels/robot.ts';
import { beside, KEYS } from '../jewels/state.ts';
import { BEAT_MS, OUT_BEATS, type Arena, type ArenaCommand, type Rival, type RobotDelta } from './state.ts';

/** Nothing that is further from a robot has a say in its next command. */
const REACH = 2;

/** The keys that drive a robot. */
export const ARENA_KEYS: ReadonlyMap<string, ArenaCommand> = new Map(
  [...KEYS].flatMap(([key, command]) => (command.type === 'retry' ? [] : [[key, command]])),
);

/** The seconds until a robot that is out comes back. */
export function secondsOut({ beat }: Arena, { actedAt }: Rival): number {
  return Math.max(1, Math.floor(((actedAt + OUT_BEATS - beat) * BEAT_MS) / 1000));
}

/** Jewel Collector's robot on the items near it. The jewels that replace those it takes are not chosen here. */
export function steer(arena: Arena, rival: Rival, command: ArenaCommand): RobotDelta {
  const { id, row, col, energy, bag } = rival;
  if (energy === 0)
    throw new Refusal(
      'game-over',
      `The robot is out of energy. It is back in ${secondsOut(arena, rival)} s.`,
    );
  const target = command.type === 'move' && beside(rival, command.direction);
  if (target && arena.robots.some((other) => sameCell(other, target)))
    throw new Refusal('occupied', `The robot cannot go to ${cellName(target)}: it is occupied (robot).`);
  const isNear = (item: Cell): boolean => Math.abs(item.row - row) + Math.abs(item.col - col) <= REACH;
  const robot = new Robot(new JewelMap(arena.size, arena.items.filter(isNear)), {
    robot: { row, col },
    energy,
    bag,
  });
  const taken = command.type === 'move' ? robot.move(command.direction) : robot.use();
  return {
    type: 'arena-robot',
    robot: id,
    did: command.type === 'move' ? command.direction : 'use',
    energy: robot.energy ?? 0,
    ...(taken.length > 0 && { haul: { bag: robot.bag, taken, dropped: [] } }),
  };
}

/**
 * Whether a refusal, after the one before it, means that the room takes no more. Any other has only lost a race to another
 * robot or to the pace, which the map shows better than words.
 */
export function isAtLimit(code: ErrorCode, before: string | undefined): boolean {
  return code === 'log-full' || code === 'storage-full' || (code === 'rate-limited' && before === code);
}
