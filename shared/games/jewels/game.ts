import * as z from 'zod';
import { Refusal } from '../../refusal.ts';
import type { Game } from '../game.ts';
import { choosePreset } from '../presets.ts';
import { jewelsModel } from './model.ts';
import { beginJewels, JEWELS_PRESETS, type Sketch } from './presets.ts';
import { readJewels } from './reader.ts';
import { decideJewels } from './rules.ts';
import { solve } from './solver.ts';
import { DIRECTIONS, RULES, type Jewels, type JewelsCommand, type JewelsDelta } from './state.ts';

/** Jewel Collector. */
export const jewels: Game<Jewels, JewelsCommand, JewelsDelta> = {
  ...jewelsModel,
  commands: {
    move: z.strictObject({ type: z.literal('move'), direction: z.enum(DIRECTIONS) }),
    use: z.strictObject({ type: z.literal('use') }),
    retry: z.strictObject({ type: z.literal('retry') }),
  },
  start(setup, luck) {
    const { seed } = setup;
    const rules = RULES.find((known) => known === setup.rules);
    if (rules !== setup.rules) {
      throw new Refusal('bad-request', `There are no rules "${setup.rules}". Try ${RULES.join(', ')}.`);
    }
    const preset = choosePreset(JEWELS_PRESETS, setup, rules === 'classic' ? 'starter' : 'course');
    const sketch: Sketch = preset ? preset(seed ?? luck) : readJewels(setup.scenario, rules, setup.limits);
    return beginJewels(sketch, rules ?? sketch.rules ?? 'energy', seed ?? sketch.seed ?? luck);
  },
  action: () => 'drive',
  decide: decideJewels,
  suggest: (board) => solve(board)?.[0],
};
