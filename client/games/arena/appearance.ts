import { arenaModel } from '../../../shared/games/arena/model.ts';
import type { Arena } from '../../../shared/games/arena/state.ts';
import type { Appearance } from '../../board/appearance.ts';
import { jewelsAppearance } from '../jewels/appearance.ts';

const { ground, sprites, kindName } = jewelsAppearance;

/** An arena has the look of Jewel Collector. Its activity tells the robots apart, and has the figures. */
export const arenaAppearance: Appearance<Arena> = {
  ...jewelsAppearance,
  scene: (arena) => ({
    ...arenaModel.size(arena),
    ground,
    figures: arenaModel
      .pieces(arena)
      .map((piece) => ({ ...piece, sprite: sprites[piece.kind] ?? '', label: kindName(piece.kind) })),
  }),
  counters: () => [],
  summary: () => '',
  series: () => [],
};
