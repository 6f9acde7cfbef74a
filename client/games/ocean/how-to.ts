import { msg } from '@lit/localize';
import type { Overlay, Scene } from '../../board/scene.ts';
import { sketch } from '../../board/sketch.ts';
import type { RulePicture } from '../game-view.ts';
import { oceanAppearance } from './appearance.ts';

/** A small ocean, in the symbols of the terminal. */
export function oceanSketch(rows: readonly string[], overlays: readonly Overlay[] = []): Scene {
  return sketch(oceanAppearance, { O: 'orca', s: 'sea-lion', '#': 'obstacle' }, rows, overlays);
}

/** The ocean's rules in three pictures. */
export function oceanHowTo(): RulePicture[] {
  const jump: Overlay = { type: 'arrow', row: 2, col: 0, path: { row: -1, col: 2 } };
  return [
    {
      scene: oceanSketch(['....', '....', 's...', '....'], [jump]),
      text: msg('Each animal always makes the same jump, also across the edges.'),
    },
    {
      scene: oceanSketch(['....', '..s.', 'O...', '....'], [jump]),
      text: msg('An orca that lands on a sea lion eats it.'),
    },
    {
      scene: oceanSketch(['....', '..#.', 'O...', '...s'], [jump]),
      text: msg('Tap the water to place ice. Nothing can land on it.'),
    },
  ];
}
