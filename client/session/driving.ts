import { msg, str } from '@lit/localize';
import type { GameCommand } from '../../shared/games/models.ts';
import { runningActivity } from '../../shared/room/state.ts';
import type { Session } from './session.ts';

/** Whether this viewer's steering would be taken now, as a move or as a vote. */
export function mayDrive({ connection, canAct, isHost, isFrozen, ownBoard }: Session): boolean {
  const { room, seat } = connection;
  const { playing, driving } = room.settings;
  if (!canAct || (isFrozen && !isHost)) return false;
  if (ownBoard) return true;
  if (playing || runningActivity(room)) return false;
  return isHost || driving === 'everyone' || driving === 'voting' || room.driver?.seat === seat;
}

/** Whose turn it is, in words. */
export function driverLine({ connection, whoIs }: Session): string {
  const { driver } = connection.room;
  if (!driver) return msg('Waiting for a driver');
  if (driver.seat === connection.seat) return msg('Your turn to drive!');
  const name = whoIs(driver.seat)?.name;
  const isOffline = connection.presence.online?.includes(driver.seat) === false;
  return isOffline ? msg(str`${name} has the turn, but is offline`) : msg(str`${name} is driving`);
}

/** Who steers the shared board now, and this player's part in it. Nothing while everyone may. */
export function drivingPrompt(
  session: Session,
  commandName: (command: GameCommand) => string,
): string | undefined {
  const { room, seat } = session.connection;
  const { settings, vote, driver } = room;
  if (settings.playing) return msg('The solver is playing.');
  if (settings.driving === 'everyone') return undefined;
  if (settings.driving === 'voting') {
    const ballot = vote?.ballots.find((cast) => cast.seat === seat);
    if (ballot) return msg(str`Your vote: ${commandName(ballot.command)}`);
    return seat === null ? msg('The players vote for each move.') : msg('Vote for the next move');
  }
  if (driver?.seat !== seat || !driver.stint) return driverLine(session);
  return `${driverLine(session)} ${msg(str`Commands left: ${driver.stint.commandsLeft}`)}`;
}
