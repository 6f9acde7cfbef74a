import { msg } from '@lit/localize';
import { messageOf, Refusal, type ErrorCode } from '../../shared/refusal.ts';

const SENTENCES: Readonly<Record<ErrorCode, () => string>> = {
  'bad-request': () => msg('The server did not understand that. Check what you entered.'),
  'bad-command': () => msg('The server did not accept that.'),
  'bad-scenario': () => msg('The server could not read the scenario.'),
  'bad-lesson': () => msg('The lesson could not be read, so nothing was changed.'),
  'bad-roster': () => msg('Nobody was added.'),
  'bad-link': () => msg('This link is incomplete. Copy the whole of it, or join with the code.'),
  'bad-backup': () => msg('That is not a whole backup of Gridroom, so nothing was changed.'),
  'wrong-game': () => msg('That belongs to the other game. Change the board first.'),
  'unsupported-protocol': () => msg('Gridroom has been updated. Reload the page.'),
  'bad-key': () => msg('This link no longer works. Ask the host for the new one, or join with the code.'),
  forbidden: () => msg('Only the host can do that.'),
  frozen: () => msg('The host has frozen the board. Eyes to the front!'),
  locked: () => msg('This room is locked. Ask the host to unlock it, then try again.'),
  removed: () =>
    msg('The host has removed you from this room. If they let you back in, this page returns by itself.'),
  'not-found': () => msg('There is nothing at this address.'),
  'room-not-found': () => msg('This room no longer exists. Ask the host for a new link or code.'),
  'wrong-code': () => msg('No room has this code. Check it against the screen or your card.'),
  'no-such-seat': () => msg('That player is not in the room.'),
  'no-such-request': () => msg('That student is no longer waiting.'),
  'no-such-entry': () => msg('That moment is not on the timeline.'),
  'no-activity': () => msg('The activity is over.'),
  'no-lesson': () => msg('This room has no lesson.'),
  occupied: () => msg('Something is in the way.'),
  'out-of-bounds': () => msg('The map ends there.'),
  'nothing-to-use': () => msg('There is nothing to use next to the robot.'),
  'game-over': () => msg('This game is over.'),
  'no-solution': () => msg('No winning route was found from here.'),
  'not-your-turn': () => msg('It is not your turn to drive.'),
  'nothing-to-undo': () => msg('There is nothing to undo.'),
  'activity-running': () => msg('That has to wait until the activity is over.'),
  'no-obstacles-left': () => msg('You have placed all your obstacles. Tap one to take it back.'),
  'run-started': () => msg('Obstacles go in before the run. Undo it to move them.'),
  'id-reused': () => msg('That was sent twice. Try again.'),
  expired: () => msg('That took too long to arrive, so nothing happened. Try again.'),
  'room-full': () => msg('This room is full. Try again in a moment, or ask for the spectator link.'),
  'log-full': () => msg('There is no space left in this room. The host can extend it, and nothing is lost.'),
  'has-rooms': () => msg('A backup is restored only on a server with no rooms.'),
  'sqlite-only': () => msg('This server uses PostgreSQL. Back it up with pg_dump.'),
  'too-large': () => msg('That is too large for this server.'),
  'rate-limited': () => msg('Too fast! Wait a moment.'),
  internal: () => msg('Something went wrong. Try again.'),
  'room-damaged': () => msg("This room's record is damaged. Tell whoever runs the server."),
  unavailable: () => msg('The server cannot save just now, so nothing changed. Try again in a moment.'),
  offline: () => msg('There is no connection to the server. Check the Wi-Fi, then try again.'),
  timeout: () => msg('No answer came, so it may or may not have worked. Look before you try again.'),
  'storage-full': () => msg("The server's disk is nearly full, so that was not stored."),
};

/** The code of whatever was thrown. One from a later server counts as unknown. */
export function codeOf(error: unknown): ErrorCode {
  return error instanceof Refusal && Object.hasOwn(SENTENCES, error.code) ? error.code : 'internal';
}

/** A refusal as a plain sentence in the page's language. */
export function explain(code: ErrorCode): string {
  return SENTENCES[code]();
}

/** These say too little without the server's own words, which are in English. */
const VAGUE: readonly ErrorCode[] = [
  'bad-request',
  'bad-command',
  'bad-scenario',
  'bad-lesson',
  'bad-roster',
  'bad-backup',
  'too-large',
];

/** Whatever was thrown, as a sentence that names its cause. */
export function explainError(error: unknown): string {
  const code = codeOf(error);
  return VAGUE.includes(code) ? `${explain(code)} ${messageOf(error)}` : explain(code);
}
