import type { Board, BoardName, GameName } from '../../shared/games/models.ts';
import { arenaAppearance } from './arena/appearance.ts';
import type { BoardLook, GameView } from './game-view.ts';
import { jewelsView } from './jewels/view.ts';
import { oceanView } from './ocean/view.ts';

const REGISTRY: {
  [Name in BoardName]: Name extends GameName ? GameView<Board<Name>> : BoardLook<Board<Name>>;
} = {
  ocean: oceanView,
  jewels: jewelsView,
  arena: { appearance: arenaAppearance },
};

/** The view of every game, and of the boards that activities bring. Hand each only its own boards. */
export const GAME_VIEWS: Readonly<Record<GameName, GameView> & Record<BoardName, BoardLook>> = REGISTRY;
