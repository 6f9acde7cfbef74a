import { msg } from '@lit/localize';
import type { Overlay, Scene } from '../../board/scene.ts';
import { sketch } from '../../board/sketch.ts';
import type { RulePicture } from '../game-view.ts';
import { jewelsAppearance } from './appearance.ts';

/** A small map. `@` is the robot. */
export function jewelsSketch(rows: readonly string[], overlays: readonly Overlay[] = []): Scene {
  return sketch(
    jewelsAppearance,
    { '@': 'robot', r: 'red', g: 'green', b: 'blue', T: 'tree', '#': 'water' },
    rows,
    overlays,
  );
}

/** Jewel Collector's rules in three pictures. */
export function jewelsHowTo(): RulePicture[] {
  return [
    {
      scene: jewelsSketch(
        ['.#..', '@...', '..#.', 'g...'],
        [{ type: 'arrow', row: 1, col: 0, path: { row: 0, col: 2 } }],
      ),
      text: msg('Drive with the arrows. Water, trees and jewels are in the way.'),
    },
    {
      scene: jewelsSketch(['....', '.@r.', '....', 'g...'], [{ type: 'ring', row: 1, col: 2 }]),
      text: msg('Stand next to a jewel, and press Use to collect it.'),
    },
    {
      scene: jewelsSketch(['....', '.@T.', '....', '...b'], [{ type: 'ring', row: 1, col: 2 }]),
      text: msg('Each step costs energy. Use trees and blue jewels to recharge.'),
    },
  ];
}
