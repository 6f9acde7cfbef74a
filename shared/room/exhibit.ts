// An exhibit goes round by the room's clock: a board that plays by itself, a countdown once somebody plays on it, a
// round, its results, and a new board.
import { turnOf, type Board } from '../games/models.ts';
import { openGame, type Setup } from '../games/registry.ts';
import { Refusal } from '../refusal.ts';
import { decideDismiss, decideStart } from './activities.ts';
import type { Context, Moment } from './context.ts';
import { EXHIBIT_BOARD, isSpent, roundFor, scoreOfRound } from './exhibit-programme.ts';
import { inSequence, type Part } from './sequence.ts';
import { standingsOf } from './standings.ts';
import { activityOnScreen, playingIn, type Delta, type Exhibit, type RoomState } from './state.ts';

/** How long each moment of the loop lasts. */
export const EXHIBIT_MS = { countdown: 20_000, results: 12_000, spentBoard: 4000, hostsPause: 60_000 };

/** A checkpoint is made after about so many entries, and all that lies before the one before it is forgotten. */
const CHECKPOINT_EVERY = 20_000;
const DAY_MS = 24 * 60 * 60 * 1000;

/** An exhibit that nobody has visited. */
export const NEW_EXHIBIT: Exhibit = {
  players: [],
  visitors: 0,
  rounds: 0,
  best: [],
  keptFrom: 0,
  checkpoint: 0,
};

/** What the clock does for an exhibit. */
export type ExhibitTask = 'count-down' | 'start-round' | 'show-results' | 'new-board';

/** The first board of an exhibit. Refuses a request for another than its programme has. */
export function exhibitSetup<Asked extends Setup & { readonly game: string }>(asked: Asked): Asked {
  const { game, preset } = EXHIBIT_BOARD;
  const isOther = [asked.scenario, asked.parameters, asked.rules].some((given) => given !== undefined);
  if (asked.game !== game || (asked.preset ?? preset) !== preset || isOther)
    throw new Refusal(
      'bad-request',
      `mode: an exhibit makes its own boards. Give the game "${game}", and no more than a seed.`,
    );
  return { ...asked, preset };
}

/** The clock asks after every entry and at every pulse. */
const spentBoards = new WeakMap<Board, boolean>();

/** Whether an exhibit's board has stopped, to make way for the next. */
export function hasSpentBoard({ exhibit, board }: RoomState): boolean {
  if (exhibit && !spentBoards.has(board)) spentBoards.set(board, isSpent(board));
  return !!exhibit && !!spentBoards.get(board);
}

/** What is due in an exhibit while no round runs. `tickAt` is when its board last moved, or was last touched while paused. */
export function exhibitTasks(
  room: RoomState,
  tickAt: number,
  moment: Moment,
): { type: ExhibitTask; at: number }[] {
  const { nextAt, settings, onScreen } = room;
  if (onScreen)
    return [nextAt === undefined ? { type: 'show-results', at: 0 } : { type: 'new-board', at: nextAt }];
  const tasks: { type: ExhibitTask; at: number }[] = [];
  if (nextAt !== undefined) tasks.push({ type: 'start-round', at: nextAt });
  else if (playingIn(room, moment.online).size > 0) tasks.push({ type: 'count-down', at: 0 });
  if (!settings.playing) tasks.push({ type: 'new-board', at: tickAt + EXHIBIT_MS.hostsPause });
  else if (hasSpentBoard(room)) tasks.push({ type: 'new-board', at: tickAt + EXHIBIT_MS.spentBoard });
  return tasks;
}

function decideRound(room: RoomState, context: Context): Delta[] {
  const playing = { ...context, online: playingIn(room, context.online) };
  const { rounds } = room.exhibit ?? NEW_EXHIBIT;
  if (playing.online.size === 0) return [{ type: 'timed', nextAt: null }];
  return [
    ...decideStart(room, roundFor(playing.online.size, rounds), playing),
    { type: 'exhibit', changes: { players: [], rounds: rounds + 1 } },
  ];
}

function decideBest(room: RoomState, { best }: Exhibit, now: number): Delta[] {
  const round = activityOnScreen(room);
  const score = round && !round.isRecalled ? scoreOfRound(round) : undefined;
  const players = round?.results
    ? standingsOf(room, round, round.results).filter(({ tookPart }) => tookPart)
    : [];
  const first = room.seats.find(({ id }) => id === players[0]?.seat);
  if (score === undefined || !first) return [];
  const standing = best.filter((other) => other.score >= score && other.at > now - DAY_MS);
  // Of equal scores the first is the best of its day, and some page's day may begin at any half hour.
  const halfHourOf = (time: number): number => Math.floor(time / (DAY_MS / 48));
  if (standing.some((other) => other.score === score && halfHourOf(other.at) === halfHourOf(now))) return [];
  const { alias, hue } = first;
  const latest = { score, at: now, by: { alias, hue }, others: players.length - 1 };
  return [{ type: 'exhibit', changes: { best: [...standing, latest] } }];
}

/** Frees the seats that are offline, apart from some. A freed seat leaves nothing behind. */
export function decideFreeing(room: RoomState, { online }: Moment, spared: readonly string[] = []): Delta[] {
  const isKept = (seat: string): boolean => online.has(seat) || spared.includes(seat);
  const seats = room.seats.flatMap(({ id }) => (isKept(id) ? [] : id));
  const players = room.exhibit?.players.filter((seat) => online.has(seat)) ?? [];
  const freed: Delta[] = seats.length > 0 ? [{ type: 'freed', seats }] : [];
  return players.length === room.exhibit?.players.length
    ? freed
    : [{ type: 'exhibit', changes: { players } }, ...freed];
}

/** The checkpoint comes just before a new board, so that nothing after it refers to what is before it. */
function checkpointParts({ checkpoint }: Exhibit, { seq, limits }: Context): Part[] {
  if (seq - checkpoint < Math.min(CHECKPOINT_EVERY, (limits['entries'] ?? Infinity) / 4)) return [];
  return [
    (_room, context) => [{ type: 'exhibit', changes: { keptFrom: checkpoint, checkpoint: context.seq + 2 } }],
    (room, context) => [{ type: 'checkpoint', seq: context.seq + 1, room }],
  ];
}

function decideNewBoard(before: RoomState, exhibit: Exhibit, context: Context): Delta[] {
  const { board, seed } = openGame(EXHIBIT_BOARD.game, EXHIBIT_BOARD, context.slow.seed);
  const parts: Part[] = [
    (room) => (room.onScreen ? [...decideDismiss(room), { type: 'timed', nextAt: null }] : []),
    // Who has only just played may have lost the network for a moment, and keeps their seat until the next board.
    (room) => decideFreeing(room, context, exhibit.players),
    ...checkpointParts(exhibit, context),
    (_room, { seq }) => [
      {
        type: 'board-loaded',
        board,
        start: { origin: seq + 1, firstTurn: turnOf(board), seed },
        undoTo: null,
      },
      { type: 'settings', settings: { playing: true } },
    ],
  ];
  return inSequence(parts, before, context);
}

/** The entries of an exhibit's task that is due. */
export function decideExhibitTask(room: RoomState, task: ExhibitTask, context: Context): Delta[] {
  const { exhibit = NEW_EXHIBIT } = room;
  switch (task) {
    case 'count-down':
      return [{ type: 'timed', nextAt: context.now + EXHIBIT_MS.countdown }];
    case 'start-round':
      return decideRound(room, context);
    case 'show-results':
      return [
        ...decideBest(room, exhibit, context.now),
        { type: 'timed', nextAt: context.now + EXHIBIT_MS.results },
      ];
    case 'new-board':
      return decideNewBoard(room, exhibit, context);
  }
}
