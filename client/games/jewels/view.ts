import type { Jewels } from '../../../shared/games/jewels/state.ts';
import type { GameView } from '../game-view.ts';
import { jewelsAppearance } from './appearance.ts';

/** Jewel Collector in the pages. */
export const jewelsView: GameView<Jewels> = {
  appearance: jewelsAppearance,
  showcase: async () => (await import('./showcase.ts')).jewelsShowcase,
  controls: async () => (await import('./controls.ts')).jewelsControls,
  howTo: async () => (await import('./how-to.ts')).jewelsHowTo,
  editor: async () => (await import('./editor.ts')).jewelsEditor,
};
