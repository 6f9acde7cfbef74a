import type { GameName } from '../../shared/games/models.ts';
import type { Session } from '../session/session.ts';
import { JewelsPlay } from './jewels/play.ts';
import { OceanPlay } from './ocean/play.ts';
import type { Play } from './play.ts';

/** How each game is played in a live room. */
export const PLAYS: Readonly<Record<GameName, new (session: Session) => Play>> = {
  ocean: OceanPlay,
  jewels: JewelsPlay,
};
