import type { Ocean } from '../../../shared/games/ocean/state.ts';
import type { GameView } from '../game-view.ts';
import { oceanAppearance } from './appearance.ts';

/** The ocean in the pages. */
export const oceanView: GameView<Ocean> = {
  appearance: oceanAppearance,
  showcase: async () => (await import('./showcase.ts')).oceanShowcase,
  controls: async () => (await import('./controls.ts')).oceanControls,
  howTo: async () => (await import('./how-to.ts')).oceanHowTo,
  editor: async () => (await import('./editor.ts')).oceanEditor,
};
