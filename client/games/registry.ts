import type { Board, GameName } from '../../shared/games/models.ts';
import type { GameView } from './game-view.ts';
import { jewelsView } from './jewels/view.ts';
import { oceanView } from './ocean/view.ts';

const REGISTRY: { [Name in GameName]: GameView<Board<Name>> } = {
  ocean: oceanView,
  jewels: jewelsView,
};

/** The view of every game. Hand each only its own boards. */
export const GAME_VIEWS: Readonly<Record<GameName, GameView>> = REGISTRY;
