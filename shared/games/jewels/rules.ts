import { Refusal } from '../../refusal.ts';
import { generateLevel } from './levels.ts';
import { JewelMap } from './map.ts';
import { Robot } from './robot.ts';
import {
  HOME,
  STARTING_ENERGY,
  type Bag,
  type Jewels,
  type JewelsCommand,
  type JewelsDelta,
} from './state.ts';

/** Only `retry` is left. */
export class GameOver extends Refusal {
  constructor(status: 'won' | 'lost') {
    super('game-over', `The game is ${status}. Retry to play the level again.`);
  }
}

function nextLevel(game: Jewels, bag: Bag): JewelsDelta {
  const level = game.level + 1;
  const { size, items } = generateLevel(game.seed, level);
  return {
    type: 'level',
    did: 'use',
    level,
    size,
    opening: { robot: HOME, energy: STARTING_ENERGY, bag, items },
  };
}

/** The rules of Jewel Collector: what a command does, or which typed refusal it earns. */
export function decideJewels(game: Jewels, command: JewelsCommand): JewelsDelta {
  if (command.type === 'retry') {
    return { type: 'level', did: 'retry', level: game.level, size: game.size, opening: game.opening };
  }
  if (game.status !== 'playing') throw new GameOver(game.status);

  const robot = new Robot(new JewelMap(game.size, game.items), game);
  const taken = command.type === 'move' ? robot.move(command.direction) : robot.use();

  const cleared = robot.map.jewels === 0;
  if (cleared && game.level !== game.lastLevel) return nextLevel(game, robot.bag);
  return {
    type: 'robot',
    did: command.type === 'move' ? command.direction : 'use',
    robot: robot.cell,
    energy: robot.energy,
    bag: robot.bag,
    taken,
    status: cleared ? 'won' : robot.energy === 0 ? 'lost' : 'playing',
  };
}
