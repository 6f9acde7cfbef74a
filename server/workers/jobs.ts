import { ACTIVITIES, prepareActivity } from '../../shared/activities/registry.ts';
import type { GameName } from '../../shared/games/models.ts';
import { autoPlay, nextMove, openGame, type Opening, type Setup } from '../../shared/games/registry.ts';
import type { Warning } from '../../shared/protocol/api.ts';
import { lessonProblems, lessonWarnings, readLesson } from '../../shared/protocol/lesson-check.ts';
import { openStep, readDraft } from '../../shared/protocol/lesson-file.ts';
import { BOARD, NEW_ROOM, parse, parseBody } from '../../shared/protocol/schemas.ts';
import { warningsOf } from '../../shared/protocol/warnings.ts';
import { Refusal, type ErrorBody } from '../../shared/refusal.ts';
import { exhibitSetup, NEW_EXHIBIT } from '../../shared/room/exhibit.ts';
import { HOST } from '../../shared/room/roles.ts';
import { newSeat } from '../../shared/room/seats.ts';
import { MODES, newRoom, type RoomState } from '../../shared/room/state.ts';
import { checkLength, checkRows, checkValues } from '../../shared/scenario/limits.ts';
import type { Problem } from '../../shared/scenario/problems.ts';
import type { Job } from '../../shared/slow-work.ts';
import type { Limits } from '../limits/limits.ts';

/** What a new room's fields may take besides a scenario that comes parsed, and so has no length of its own. */
const OTHER_FIELDS_BYTES = 1024;

/** A room that a request asks for, before it is stored. */
export interface RoomRequested {
  readonly room: RoomState;
  readonly title: string;
  readonly warnings: readonly Warning[];
}

/**
 * Applies a scenario's limits to JSON that has not been parsed. Running out of memory inside `JSON.parse` would
 * end the whole process, and not only the thread.
 */
function checkBeforeParsing(json: string, limits: Limits): void {
  let [containers, values, isInString] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === '\\' ? 1 : 0;
    // The body's own object is not one of the scenario's.
    else if (character === '{' || character === '[') checkRows(containers++, limits);
    else if (character === ',' || character === ':') checkValues(values++, limits);
  }
}

function openAsked(
  { game, ...setup }: Setup & { game: GameName },
  body: string,
  seed: number,
  limits: Limits,
): Opening {
  const { scenario } = setup;
  const isText = typeof scenario === 'string';
  checkLength(isText ? Buffer.byteLength(scenario) : Buffer.byteLength(body) - OTHER_FIELDS_BYTES, limits);
  return openGame(game, setup, seed, limits);
}

/** Reads the body of `PUT …/board`, with its scenario. */
export function readBoard(body: string, seed: number, limits: Limits): Opening & { warnings: Warning[] } {
  checkBeforeParsing(body, limits);
  const opening = openAsked(parse(BOARD, parseBody(body)), body, seed, limits);
  return { ...opening, warnings: warningsOf(opening) };
}

/** Reads the body of `POST /api/rooms`, with its scenario. */
export function readNewRoom(body: string, seed: number, limits: Limits): RoomRequested {
  checkBeforeParsing(body, limits);
  const { title = '', mode, hostPlays, ...asked } = parse(NEW_ROOM, parseBody(body));
  const isExhibit = mode === 'exhibit';
  if (isExhibit && hostPlays)
    throw new Refusal('bad-request', 'hostPlays: the seats of an exhibit are for its visitors.');
  const opening = openAsked(isExhibit ? exhibitSetup(asked) : asked, body, seed, limits);
  const room = {
    ...newRoom(opening.board, mode && MODES[mode], opening.seed),
    ...(isExhibit && { exhibit: NEW_EXHIBIT }),
  };
  return {
    room: hostPlays ? { ...room, seats: [newSeat(room, HOST)] } : room,
    title,
    warnings: warningsOf(opening),
  };
}

/** These can take seconds. */
export const LONG_JOBS: readonly Job[] = [
  readNewRoom,
  readBoard,
  readLesson,
  lessonProblems,
  lessonWarnings,
  prepareActivity,
];

const ACTIVITY_JOBS = Object.values(ACTIVITIES).flatMap(({ own }) => own?.jobs ?? []);

/** All that a worker can do. It finds each job by its name, so no two may share one. */
export const JOBS: readonly Job[] = [
  ...LONG_JOBS,
  readDraft,
  openStep,
  warningsOf,
  nextMove,
  autoPlay,
  ...ACTIVITY_JOBS,
];

/** A job's result. Errors lose their fields between threads, so a refusal travels as data. */
export type JobOutcome<Result> =
  { readonly result: Result } | { readonly refusal: ErrorBody & { readonly problems?: readonly Problem[] } };

/** The entry point of a worker thread. */
export default function runJob({ name, args }: { name: string; args: unknown[] }): JobOutcome<unknown> {
  const job = JOBS.find((each) => each.name === name);
  if (!job) throw new Error(`"${name}" is not among the jobs.`);
  try {
    return { result: Reflect.apply(job, undefined, args) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.toJSON() };
    throw error;
  }
}
