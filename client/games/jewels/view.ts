import { msg } from '@lit/localize';
import type { Jewels } from '../../../shared/games/jewels/state.ts';
import { Lazy } from '../../components/lazy.ts';
import type { GameView } from '../game-view.ts';
import { jewelsAppearance } from './appearance.ts';

/** Jewel Collector in the pages. */
export const jewelsView: GameView<Jewels> = {
  appearance: jewelsAppearance,
  blurb: () =>
    msg('Drive a robot to every jewel before its energy runs out. Take turns, vote, or race each other.'),
  showcase: new Lazy(async () => (await import('./showcase.ts')).jewelsShowcase),
  controls: new Lazy(async () => (await import('./controls.ts')).jewelsControls),
  commentator: new Lazy(async () => (await import('./commentator.ts')).jewelsCommentator),
  howTo: new Lazy(async () => (await import('./how-to.ts')).jewelsHowTo),
  editor: new Lazy(async () => (await import('./editor.ts')).jewelsEditor),
};
