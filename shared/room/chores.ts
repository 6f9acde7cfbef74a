import { runningActivity } from '../activities/running.ts';
import { GAMES } from '../games/registry.ts';
import type { Moment } from './decide.ts';
import { nextDriver, turnPassesAt } from './driving.ts';
import { CLOCK } from './roles.ts';
import type { Delta, RoomState } from './state.ts';
import { tally } from './tally.ts';

/** A room that only the clock has touched for this long comes to rest. */
const REST_AFTER_MS = 2 * 60 * 60 * 1000;

/** The times that the log implies and that viewers have no use for. */
export interface Pace {
  /** When the latest tick of auto-play was due, or when play began. */
  readonly tickAt: number;
  /** When a person last gave a command. */
  readonly personAt: number;
}

/** Something that the clock has to do, and when. */
export interface Chore {
  readonly type: 'tick' | 'rest' | 'close-vote' | 'pass-turn' | 'finish-activity';
  readonly at: number;
}

/** The pace after an entry that led from one state to the next. */
export function nextPace(
  pace: Pace,
  before: RoomState,
  after: RoomState,
  author: string,
  time: number,
): Pace {
  if (author !== CLOCK) return { tickAt: before.settings.playing ? pace.tickAt : time, personAt: time };
  if (after.board === before.board || !after.settings.playing) return pace;
  // Counting from when the tick was due keeps the speed exact. A tick that was missed is not made up.
  const interval = 1000 / after.settings.epochsPerSecond;
  const due = pace.tickAt + interval;
  return { ...pace, tickAt: time - due < interval ? Math.min(due, time) : time };
}

/** The chore that is due first. Every server works this out from the log, so no server has to own the room. */
export function nextChore(room: RoomState, pace: Pace, moment: Moment): Chore | undefined {
  const activity = runningActivity(room);
  if (activity) return { type: 'finish-activity', at: activity.endsAt };

  const { settings, board, vote } = room;
  const chores: Chore[] = [];
  const isResting = moment.now >= pace.personAt + REST_AFTER_MS;
  if (vote) chores.push({ type: 'close-vote', at: vote.closesAt });
  if (settings.playing) {
    chores.push({ type: isResting ? 'rest' : 'tick', at: pace.tickAt + 1000 / settings.epochsPerSecond });
  }
  if (settings.driving === 'rotating' && GAMES[board.game].isDriven && !settings.frozen) {
    const at = turnPassesAt(room, moment);
    // At rest a turn still passes when its driver has left, or the next to arrive could never drive.
    const isIdle = isResting && room.driver !== null && moment.online.has(room.driver.seat);
    if (at !== undefined && !isIdle) chores.push({ type: 'pass-turn', at });
  }
  return chores.sort((a, b) => a.at - b.at)[0];
}

/** The entries of a chore that is due. Finishing an activity is the activities' own business. */
export function decideChore(
  room: RoomState,
  chore: Exclude<Chore['type'], 'finish-activity'>,
  moment: Moment,
): Delta {
  if (chore === 'pass-turn') return { type: 'driver', driver: nextDriver(room, moment) };
  const game = GAMES[room.board.game];
  const voted = chore === 'close-vote' && room.vote ? tally(room.vote)[0]?.command : undefined;
  const command = chore === 'tick' ? game.suggest(room.board) : voted;
  if (!command) return { type: 'settings', settings: { playing: false } };
  return game.decide(room.board, command, { melt: room.settings.melt });
}
