import * as z from 'zod';
import { Refusal } from '../../refusal.ts';
import type { Game } from '../game.ts';
import { choosePreset } from '../presets.ts';
import { decideEpoch } from './epoch.ts';
import { oceanModel } from './model.ts';
import { clearObstacles, decideObstacle, withObstacles } from './obstacles.ts';
import { OCEAN_PRESETS } from './presets.ts';
import { readOcean } from './reader.ts';
import type { Ocean, OceanCommand, OceanDelta } from './state.ts';

/** Orcas and sea lions. */
export const ocean: Game<Ocean, OceanCommand, OceanDelta> = {
  ...oceanModel,
  commands: {
    step: z.strictObject({ type: z.literal('step') }),
    obstacle: z.strictObject({
      type: z.literal('obstacle'),
      row: z.int(),
      col: z.int(),
      present: z.boolean(),
    }),
  },
  start(setup, luck) {
    if (setup.rules !== undefined) throw new Refusal('bad-request', 'The ocean has no rules to choose from.');
    const preset = choosePreset(OCEAN_PRESETS, setup, setup.seed === undefined ? 'default' : 'random');
    return preset ? preset(setup.seed ?? luck) : readOcean(setup.scenario, setup.limits);
  },
  action: (command) => (command.type === 'step' ? 'advance' : 'edit'),
  decide: (board, command, conditions) =>
    command.type === 'step'
      ? decideEpoch(board, conditions.melt)
      : decideObstacle(board, { row: command.row, col: command.col }, command.present, conditions),
  suggest: () => ({ type: 'step' }),
  clear: clearObstacles,
  withEdits: withObstacles,
};
