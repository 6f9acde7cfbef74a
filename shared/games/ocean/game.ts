import * as z from 'zod';
import { commandSchema } from '../../schema.ts';
import type { Game } from '../game.ts';
import { decideEpoch } from './epoch.ts';
import { oceanModel } from './model.ts';
import { clearObstacles, decideObstacle, withObstacles } from './obstacles.ts';
import { OCEAN_PARAMETERS, OCEAN_PRESETS } from './presets.ts';
import { readOcean } from './reader.ts';
import { OCEAN_LIMITS, type Ocean, type OceanCommand, type OceanDelta } from './state.ts';
import { oceanTerminal } from './terminal.ts';

/** Orcas and sea lions. */
export const ocean: Game<Ocean, OceanCommand, OceanDelta> = {
  ...oceanModel,
  commands: {
    step: commandSchema('step', {}),
    obstacle: commandSchema('obstacle', { row: z.int(), col: z.int(), present: z.boolean() }),
  },
  decide: (board, command, conditions) =>
    command.type === 'step'
      ? decideEpoch(board, conditions.melt)
      : decideObstacle(board, { row: command.row, col: command.col }, command.present, conditions),
  autoPlay: { kind: 'step', command: { type: 'step' } },
  clear: clearObstacles,
  withEdits: withObstacles,

  ruleSets: [],
  presets: OCEAN_PRESETS,
  defaultPreset: ({ seed }) => (seed === undefined ? 'default' : 'random'),
  seedOf: (board, preset, { seed, randomSeed }) => (preset === 'random' ? (seed ?? randomSeed) : board.seed),
  adjustable: { preset: 'living', parameters: OCEAN_PARAMETERS },
  read: readOcean,
  limits: OCEAN_LIMITS,
  terminal: oceanTerminal,
};
