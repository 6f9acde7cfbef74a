import { msg } from '@lit/localize';
import { JEWELS_PRESETS } from '../../../shared/games/jewels/presets.ts';
import { decideJewels } from '../../../shared/games/jewels/rules.ts';
import { solve } from '../../../shared/games/jewels/solver.ts';
import type { Jewels } from '../../../shared/games/jewels/state.ts';
import type { Showcase } from '../game-view.ts';

/** Jewel Collector on the home page. */
export const jewelsShowcase: Showcase<Jewels> = {
  presets: () => [
    ['course', msg('Course')],
    ['starter', msg('Starter')],
    ['random', msg('Random')],
  ],
  ruleSets: () => [
    ['energy', msg('Energy and levels')],
    ['classic', msg('Classic')],
  ],
  // The starter map was made for the classic rules, and cannot be won under the others.
  rulesFor: (preset) => (preset === 'starter' ? 'classic' : 'energy'),
  usesSeed: () => true,
  begin: ({ preset, rules, seed }) => JEWELS_PRESETS[preset]?.({ rules, seed, randomSeed: seed, limits: {} }),
  next(board) {
    const command = solve(board)?.[0];
    return command && decideJewels(board, command);
  },
};
