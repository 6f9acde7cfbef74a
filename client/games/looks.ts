import type { Board, GameName } from '../../shared/games/models.ts';
import { jewelsLook } from './jewels/look.ts';
import type { Look } from './look.ts';
import { oceanLook } from './ocean/look.ts';

/** The look of every game. */
export const LOOKS: Readonly<Record<GameName, Look<Board>>> = { ocean: oceanLook, jewels: jewelsLook };
