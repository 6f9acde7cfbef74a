import { msg } from '@lit/localize';
import { decideEpoch } from '../../../shared/games/ocean/epoch.ts';
import { OCEAN_PRESETS } from '../../../shared/games/ocean/presets.ts';
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import type { Showcase } from '../game-view.ts';

/** The ocean on the home page. */
export const oceanShowcase: Showcase<Ocean> = {
  presets: () => [
    ['default', msg('Lively')],
    ['tiny', msg('Tiny, to learn the rules')],
    ['crowded', msg('Crowded')],
    ['random', msg('Random')],
    ['living', msg('Living, with births and hunger')],
  ],
  ruleSets: () => [],
  rulesFor: () => undefined,
  usesSeed: (preset) => preset === 'random' || preset === 'living',
  begin: ({ preset, rules, seed }) => OCEAN_PRESETS[preset]?.({ rules, seed, randomSeed: seed, limits: {} }),
  next: (board) => decideEpoch(board),
};
