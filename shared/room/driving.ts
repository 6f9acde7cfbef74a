import { hasAction, type GameCommand } from '../games/models.ts';
import { Refusal } from '../refusal.ts';
import type { Moment } from './context.ts';
import { seatOf } from './seats.ts';
import type { Ballot, Delta, Driver, RoomState, Vote } from './state.ts';

const TURN_COMMANDS = 10;
const TURN_MS = 20_000;
const ROUND_MS = 3000;
/** A new driver is not skipped for this long, so that servers that disagree on who is online cannot race. */
const TURN_GRACE_MS = 1000;

/** The next seat round the roster that is online, with a fresh turn. */
export function nextDriver(room: RoomState, { now, online }: Moment): Driver | null {
  const start = room.seats.findIndex(({ id }) => id === room.driver?.seat) + 1;
  const inTurn = [...room.seats.slice(start), ...room.seats.slice(0, start)];
  const next = inTurn.find(({ id, removed }) => online.has(id) && !removed);
  return next ? { seat: next.id, stint: { endsAt: now + TURN_MS, commandsLeft: TURN_COMMANDS } } : null;
}

/** When a rotating turn is to be passed on; nothing while there is nobody to pass it to or from. */
export function turnPassesAt(room: RoomState, moment: Moment): number | undefined {
  const { driver } = room;
  if (!driver?.stint) return nextDriver(room, moment) ? moment.now : undefined;
  return moment.online.has(driver.seat) ? driver.stint.endsAt : driver.stint.endsAt - TURN_MS + TURN_GRACE_MS;
}

/** What a player's steering does under the room's way of driving. `decide` runs the game's rules on it. */
export function decideDrive(room: RoomState, ballot: Ballot, decide: () => Delta, moment: Moment): Delta[] {
  const { driver } = room;
  switch (room.settings.driving) {
    case 'everyone':
      return [decide()];
    case 'voting':
      // Only what the rules would accept can be voted for.
      decide();
      return [{ type: 'ballot', ballot, closesAt: room.vote?.closesAt ?? moment.now + ROUND_MS }];
    case 'picked':
    case 'rotating': {
      if (driver?.seat !== ballot.seat) throw new Refusal('not-your-turn', 'It is not your turn to drive.');
      if (!driver.stint) return [decide()];
      const commandsLeft = driver.stint.commandsLeft - 1;
      const next =
        commandsLeft > 0 ? { ...driver, stint: { ...driver.stint, commandsLeft } } : nextDriver(room, moment);
      return [{ type: 'driver', driver: next }, decide()];
    }
  }
}

/** Makes one player the driver, until the host picks another. */
export function decidePickDriver(room: RoomState, id: string): Delta[] {
  if (!hasAction(room.board, 'drive'))
    throw new Refusal('wrong-game', `The ${room.board.game} game has nothing to drive.`);
  const seat = seatOf(room, id);
  if (seat.removed) throw new Refusal('no-such-seat', `${seat.alias} has been removed. Readmit them first.`);
  return [
    { type: 'settings', settings: { driving: 'picked' } },
    { type: 'driver', driver: { seat: seat.id, stint: null } },
  ];
}

/** The votes for one command. */
export interface Count {
  readonly command: GameCommand;
  readonly votes: number;
}

/** The choices of a round, the winner first. A tie goes to the choice with the earliest standing vote. */
export function tally({ ballots }: Vote): Count[] {
  const counts = new Map<string, Count>();
  for (const { command } of ballots) {
    const choice = JSON.stringify(command);
    counts.set(choice, { command, votes: (counts.get(choice)?.votes ?? 0) + 1 });
  }
  return [...counts.values()].sort((a, b) => b.votes - a.votes);
}
