import { Refusal } from '../../refusal.ts';
import { isCollectable, TREE, type Item } from './items.ts';
import { JewelMap } from './map.ts';
import { jewelsModel } from './model.ts';
import { findPath } from './pathfinding.ts';
import { Robot } from './robot.ts';
import { decideJewels } from './rules.ts';
import { DIRECTIONS, type Jewels, type JewelsCommand } from './state.ts';

const USE: JewelsCommand = { type: 'use' };
const CHOICES: readonly JewelsCommand[] = [
  USE,
  ...DIRECTIONS.map((direction) => ({ type: 'move' as const, direction })),
];
/** Bounds the search for a first tree, so that a hopeless map costs milliseconds. */
const MOST_POSITIONS = 1500;
const ENDLESS_ENERGY = 1e9;

function isTree(item: Item): boolean {
  return item === TREE;
}

function play(game: Jewels, commands: readonly JewelsCommand[]): Jewels {
  return commands.reduce((now, command) => jewelsModel.apply(now, decideJewels(now, command)), game);
}

/** Collects the nearest jewel until none is left, and notes the energy that this takes to begin with. */
function tour(game: Jewels): { commands: JewelsCommand[]; needs: number } | undefined {
  const robot = new Robot(new JewelMap(game.size, game.items), { ...game, energy: ENDLESS_ENERGY });
  const commands: JewelsCommand[] = [];
  let lowest = ENDLESS_ENERGY;
  while (robot.map.jewels > 0) {
    const path = findPath(robot.map, robot.cell, isCollectable);
    if (!path) return undefined;
    if (path.directions.length === 0) {
      robot.use();
      commands.push(USE);
    }
    for (const direction of path.directions) {
      const mapChanged = robot.move(direction).length > 0;
      commands.push({ type: 'move', direction });
      lowest = Math.min(lowest, robot.energy ?? lowest);
      if (mapChanged) break;
    }
  }
  return { commands, needs: ENDLESS_ENERGY - lowest + 1 };
}

/** Tries all short sequences of commands, for the robot that needs a blue jewel or two to get anywhere. */
function searchForTree(start: Jewels): JewelsCommand[] | undefined {
  const queue: { game: Jewels; commands: JewelsCommand[] }[] = [{ game: start, commands: [] }];
  const seen = new Set<string>();
  for (const { game, commands } of queue) {
    if (seen.size > MOST_POSITIONS) break;
    const map = new JewelMap(game.size, game.items);
    if (game.status === 'won' || map.around(game.robot).some(({ item }) => isTree(item))) return commands;
    const place = JSON.stringify([game.robot, game.energy, game.bag]);
    if (seen.has(place)) continue;
    seen.add(place);
    for (const command of CHOICES) {
      try {
        const next = play(game, [command]);
        if (next.status !== 'lost') queue.push({ game: next, commands: [...commands, command] });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
  }
  return undefined;
}

function reachTree(game: Jewels): JewelsCommand[] | undefined {
  const path = findPath(new JewelMap(game.size, game.items), game.robot, isTree);
  if (!path || path.cost >= (game.energy ?? 0)) return searchForTree(game);
  return path.directions.map((direction) => ({ type: 'move', direction }));
}

/**
 * Commands that clear the present level: to a tree, recharge, then round the jewels. They are not the
 * fewest. Nothing means that no route was found, which on a hand-made map does not prove that there is none.
 */
export function solve(start: Jewels): JewelsCommand[] | undefined {
  if (start.status !== 'playing') return undefined;
  let game: Jewels = { ...start, lastLevel: start.level };
  const direct = tour(game);
  if (!direct || game.energy === null || game.energy >= direct.needs) return direct?.commands;

  const route = reachTree(game);
  if (!route) return undefined;
  game = play(game, route);
  if (game.status === 'won') return route;

  // The first use also collects any jewel beside the tree, so the tour is planned after it.
  game = play(game, [USE]);
  const rest = tour(game);
  if (!rest) return undefined;
  const recharges = Math.ceil(Math.max(0, rest.needs - (game.energy ?? 0)) / TREE.charge);
  return [...route, USE, ...Array<JewelsCommand>(recharges).fill(USE), ...rest.commands];
}
