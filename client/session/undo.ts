import { msg, str } from '@lit/localize';
import { turnOf } from '../../shared/games/models.ts';
import { runningActivity } from '../../shared/room/state.ts';
import type { Session } from './session.ts';

/** After so many more turns an undo would surprise. What it led to is still among the earlier runs. */
const OFFERED_FOR_TURNS = 20;

/** The label of the button that undoes the room's latest loss, if this viewer is to be offered one. */
export function undoLabel({ connection, isHost, canAct, appearance }: Session): string | undefined {
  const { room, seat } = connection;
  const { undoable, board, settings } = room;
  if (!undoable || !canAct || runningActivity(room)) return undefined;
  const isOffered =
    isHost || settings.playersRun
      ? turnOf(board) - undoable.turn < OFFERED_FOR_TURNS
      : undoable.isLatest && undoable.by === seat;
  const labels = {
    rewind: msg('Undo the rewind'),
    retry: msg('Undo the retry'),
    clear: msg('Undo the clearing'),
    board: msg('Back to the last board'),
  };
  if (!isOffered || (undoable.what === 'board' && !isHost)) return undefined;
  const label = labels[undoable.what];
  const since = appearance.turnName(undoable.turn);
  return undoable.isLatest ? label : msg(str`${label}, and all since ${since}`);
}
