import { msg } from '@lit/localize';
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import { Lazy } from '../../components/lazy.ts';
import type { GameView } from '../game-view.ts';
import { oceanAppearance } from './appearance.ts';

/** The ocean in the pages. */
export const oceanView: GameView<Ocean> = {
  appearance: oceanAppearance,
  blurb: () =>
    msg('Orcas hunt sea lions, each with a jump of its own. Place obstacles together, and see who survives.'),
  showcase: new Lazy(async () => (await import('./showcase.ts')).oceanShowcase),
  controls: new Lazy(async () => (await import('./controls.ts')).oceanControls),
  commentator: new Lazy(async () => (await import('./commentator.ts')).oceanCommentator),
  howTo: new Lazy(async () => (await import('./how-to.ts')).oceanHowTo),
  editor: new Lazy(async () => (await import('./editor.ts')).oceanEditor),
};
