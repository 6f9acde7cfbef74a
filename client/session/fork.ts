import { msg, str } from '@lit/localize';
import { turnOf } from '../../shared/games/models.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import { openNewRoom } from '../browser/new-room.ts';
import type { Session } from './session.ts';

/** With the words that follow it, this fits the limit on a title even if each character counts twice. */
const LONGEST_TITLE = 40;

/** Forks the room at the board on show, and goes to the fork. */
export async function forkRoom(session: Session): Promise<void> {
  const { scrubber, appearance, board } = session;
  const parent = Array.from(session.title).slice(0, LONGEST_TITLE).join('');
  const title = msg(str`${parent} (fork at ${appearance.turnName(turnOf(board))})`);
  const make = (): Promise<NewRoom> => session.fetch('forks', { body: { at: scrubber.past?.seq, title } });
  try {
    await openNewRoom(make, { game: board.game, title, forkedFrom: session.connection.link.room });
  } catch (error) {
    session.notices.report(error);
  }
}
