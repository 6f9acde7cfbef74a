import { msg, str } from '@lit/localize';
import { jewelsModel } from '../../../shared/games/jewels/model.ts';
import type { Jewels } from '../../../shared/games/jewels/state.ts';
import type { GameCommand } from '../../../shared/games/models.ts';
import type { Appearance } from '../../board/appearance.ts';
import blue from './sprites/blue.svg';
import green from './sprites/green.svg';
import radioactive from './sprites/radioactive.svg';
import red from './sprites/red.svg';
import robotLost from './sprites/robot-lost.svg';
import robotWon from './sprites/robot-won.svg';
import robot from './sprites/robot.svg';
import tree from './sprites/tree.svg';
import water from './sprites/water.svg';

const GROUND = ['#a5d16f', '#afd97b'] as const;
const SPRITES: Readonly<Record<string, string>> = { robot, red, green, blue, tree, water, radioactive };

/** The robot's face, by how its game stands. */
export const ROBOT_SPRITES = { playing: robot, won: robotWon, lost: robotLost };

function kindName(kind: string): string {
  const names: Record<string, () => string> = {
    robot: () => msg('robot'),
    red: () => msg('red jewel'),
    green: () => msg('green jewel'),
    blue: () => msg('blue jewel'),
    tree: () => msg('tree'),
    water: () => msg('water'),
    radioactive: () => msg('radioactive'),
  };
  return names[kind]?.() ?? kind;
}

/** What a driver's command is called. */
export function commandName(command: GameCommand): string {
  if (command.type !== 'move') return command.type === 'use' ? msg('Use') : msg('Retry the level');
  return { north: msg('North'), south: msg('South'), west: msg('West'), east: msg('East') }[
    command.direction
  ];
}

/** A meadow, with jewels that differ in shape as well as in colour. */
export const jewelsAppearance: Appearance<Jewels> = {
  ground: GROUND,
  sprites: SPRITES,
  name: () => msg('Jewel Collector'),
  kindName,
  turnName: (turn) => msg(str`command ${turn}`),
  scene: (game) => ({
    ...jewelsModel.size(game),
    ground: GROUND,
    figures: jewelsModel.pieces(game).map((piece) => ({
      ...piece,
      sprite: piece.kind === 'robot' ? ROBOT_SPRITES[game.status] : (SPRITES[piece.kind] ?? ''),
      label: kindName(piece.kind),
    })),
  }),
  counters: ({ level, energy, bag }) => [
    ...(energy === null
      ? []
      : [
          { label: msg('Level'), value: level },
          { label: msg('Energy'), value: energy, sprite: blue },
        ]),
    { label: msg('Jewels'), value: bag.count, sprite: red },
    { label: msg('Bag value'), value: bag.value },
  ],
  summary: ({ robot: { row, col } }) => msg(str`The robot is at row ${row}, column ${col}`),
  series: ({ energy }) => [
    ...(energy === null ? [] : [{ column: 'energy', label: msg('Energy') }]),
    { column: 'bag_value', label: msg('Bag value'), isApart: energy !== null },
  ],
};
