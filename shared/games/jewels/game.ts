import * as z from 'zod';
import { sameCell } from '../../grid.ts';
import { commandSchema } from '../../schema.ts';
import type { Game } from '../game.ts';
import { jewelsModel } from './model.ts';
import { JEWELS_PRESETS, rulesOf, startOnMap } from './presets.ts';
import { readJewels } from './reader.ts';
import { decideJewels } from './rules.ts';
import { solve } from './solver.ts';
import { DIRECTIONS, RULES, type Jewels, type JewelsCommand, type JewelsDelta } from './state.ts';
import { jewelsTerminal } from './terminal.ts';

/** Jewel Collector. */
export const jewels: Game<Jewels, JewelsCommand, JewelsDelta> = {
  ...jewelsModel,
  commands: {
    move: commandSchema('move', { direction: z.enum(DIRECTIONS), byProgram: z.boolean().optional() }),
    use: commandSchema('use', { byProgram: z.boolean().optional() }),
    retry: commandSchema('retry', {}),
  },
  decide: decideJewels,
  discardsWork: ({ robot, energy, bag, items, opening }, { type }) =>
    type === 'retry' &&
    !(
      sameCell(robot, opening.robot) &&
      energy === opening.energy &&
      bag.count === opening.bag.count &&
      items.length === opening.items.length
    ),
  autoPlay: { kind: 'solver', solve },

  ruleSets: RULES,
  presets: JEWELS_PRESETS,
  defaultPreset: ({ rules }) => (rules === 'classic' ? 'starter' : 'course'),
  seedOf: ({ seed }) => seed,
  read: (source, options, problems) => startOnMap(readJewels(source, problems, rulesOf(options)), options),
  limits: {},
  terminal: jewelsTerminal,
};
