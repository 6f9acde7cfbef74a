import * as z from 'zod';
import {
  ACTIVITY_NAMES,
  isActivityName,
  type ActivityName,
  type StartActivity,
} from '../activities/models.ts';
import { ACTIVITIES, rulesOf } from '../activities/registry.ts';
import { OPEN_WORK } from '../activities/start-schema.ts';
import { SECONDS_BOUNDS } from '../activities/state.ts';
import type { NamedLimits, Typed } from '../games/game.ts';
import { GAME_NAMES, isGameName, type GameName } from '../games/models.ts';
import { GAMES } from '../games/registry.ts';
import { messageOf, Refusal, type ErrorCode } from '../refusal.ts';
import { commandHas } from '../room/command-traits.ts';
import { SEAT_GROUPS, type Command } from '../room/commands.ts';
import { ROSTER_LIMITS, tidyName, tooManyNames } from '../room/roster.ts';
import { AHEAD_BOUNDS } from '../room/run-ahead.ts';
import { DRIVING } from '../room/state.ts';
import { between, commandSchema, text, WORD } from '../schema.ts';
import { MOST_LATER_IDS, type Envelope } from './events.ts';

/** A field that may be left out. Clients in languages such as Python send `null` for that. */
function omittable<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const seq = z.int().min(0);
const speed = z.number().min(0.1);

/** The settings that the host can change, by a command or in a step of a lesson. */
export const SETTINGS = {
  epochsPerSecond: speed.optional(),
  locked: z.boolean().optional(),
  playersStep: z.boolean().optional(),
  playersRun: z.boolean().optional(),
  playersStart: z.boolean().optional(),
  typedNames: z.boolean().optional(),
  driving: z.enum(DRIVING).optional(),
  melt: between(1, 10_000).nullable(),
  budget: between(1, 10_000).nullable(),
};

/** The shape of every command, by its type. That of `start-activity` is its activity's. */
export const COMMANDS: Readonly<Record<string, z.ZodType<Command>>> = {
  ...Object.fromEntries(Object.values(GAMES).flatMap((game) => Object.entries(game.commands))),
  ...Object.fromEntries(
    Object.values(ACTIVITIES).flatMap(({ own }) =>
      Object.entries<z.ZodType<Command>>({ ...own?.commands, ...own?.show?.commands }),
    ),
  ),
  play: commandSchema('play', { epochsPerSecond: speed.optional() }),
  pause: commandSchema('pause', {}),
  'run-ahead': commandSchema('run-ahead', { epochs: z.int().min(AHEAD_BOUNDS[0]).max(AHEAD_BOUNDS[1]) }),
  freeze: commandSchema('freeze', { frozen: z.boolean() }),
  configure: commandSchema('configure', { ...SETTINGS, address: text(200).nullable().optional() }),
  clear: commandSchema('clear', { seat: WORD.optional() }),
  hint: commandSchema('hint', {}),
  'pick-driver': commandSchema('pick-driver', { seat: WORD }),
  rename: commandSchema('rename', { seat: WORD.optional(), name: text(ROSTER_LIMITS.nameLength) }),
  remove: commandSchema('remove', { seat: WORD }),
  'remove-many': commandSchema('remove-many', { which: z.enum(SEAT_GROUPS) }),
  readmit: commandSchema('readmit', { seat: WORD }),
  'merge-seat': commandSchema('merge-seat', { seat: WORD, into: WORD }),
  renew: commandSchema('renew', { link: z.enum(['play', 'screen', 'watch']) }),
  extend: commandSchema('extend', {}),
  rewind: commandSchema('rewind', { to: seq }),
  reset: commandSchema('reset', { keepObstacles: z.boolean().optional() }),
  undo: commandSchema('undo', {}),
  'finish-activity': commandSchema('finish-activity', {}),
  'cancel-activity': commandSchema('cancel-activity', {}),
  'add-time': commandSchema('add-time', {
    seconds: z.int().min(SECONDS_BOUNDS[0]).max(SECONDS_BOUNDS[1]).nullable(),
  }),
  'show-activity': commandSchema('show-activity', { activityId: WORD }),
  'reopen-activity': commandSchema('reopen-activity', {
    activityId: WORD,
    seats: z.union([z.literal('all'), z.array(WORD).min(1)], 'must be "all" or a list of seats').optional(),
    title: OPEN_WORK.title,
    due: OPEN_WORK.due.nullable(),
  }),
  'count-activity': commandSchema('count-activity', { activityId: WORD, counts: z.boolean() }),
  'go-to-step': commandSchema('go-to-step', { step: seq, keepResults: z.boolean().optional() }),
  'dismiss-activity': commandSchema('dismiss-activity', {}),
  spotlight: commandSchema('spotlight', { seat: WORD.nullable(), replay: z.boolean().optional() }),
};

/** Turns data from outside into a type, or refuses it naming each field that is wrong. */
export function parse<Parsed>(
  schema: z.ZodType<Parsed>,
  data: unknown,
  code: ErrorCode = 'bad-request',
): Parsed {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new Refusal(code, causes.join('; ').slice(0, 500).replace(/\.?$/, '.'));
}

const COMMAND_ID = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,128}$/u, 'must be 1 to 128 printable characters');

const ENVELOPE = z.object({
  id: omittable(COMMAND_ID),
  laterIds: omittable(z.array(COMMAND_ID).max(MOST_LATER_IDS)),
  command: z.looseObject({ type: z.string() }),
  board: omittable(WORD),
  deadline: omittable(z.number()),
});

const NAMES_ACTIVITY = z.object({ activityId: omittable(WORD) });

const ACTIVITY_NAME = z.object({
  activity: z.custom<ActivityName>(isActivityName, `must be one of ${ACTIVITY_NAMES.join(', ')}`),
});

function schemaOf(command: Typed): z.ZodType<Command> {
  const { type } = command;
  if (type === 'start-activity')
    return rulesOf(parse(ACTIVITY_NAME, command, 'bad-command').activity).startSchema;
  const schema = Object.hasOwn(COMMANDS, type) ? COMMANDS[type] : undefined;
  if (schema) return schema;
  throw new Refusal('bad-command', `There is no command "${type.slice(0, 40)}".`);
}

/** Reads the settings of an activity, as a step of a lesson gives them. */
export function parseStart(settings: object): StartActivity {
  const { activity } = parse(ACTIVITY_NAME, settings);
  return parse(rulesOf(activity).startSchema, { type: 'start-activity', ...settings });
}

/** Reads a command, by whichever way it came. */
export function parseEnvelope(data: unknown): Envelope {
  const { command: given, ...envelope } = parse(ENVELOPE, data, 'bad-command');
  if (!commandHas(given, 'activity'))
    return { ...envelope, command: parse(schemaOf(given), given, 'bad-command') };
  const { activityId: _, ...fields } = given;
  const { board } = envelope;
  const { activityId = board === 'own' ? undefined : board } = parse(NAMES_ACTIVITY, given, 'bad-command');
  if (board !== undefined && board !== 'own' && board !== activityId)
    throw new Refusal('bad-command', 'activityId: it names another activity than "board" does.');
  const command = parse(schemaOf(given), fields, 'bad-command');
  return { ...envelope, command: Object.assign(command, activityId && { activityId }) };
}

/** A socket's `auth`, once its protocol is known to be ours. */
export const HANDSHAKE = z.object({
  room: z.string(),
  key: z.string(),
  seq: omittable(seq),
  run: omittable(WORD),
  replaces: omittable(WORD),
});

/** A board, as a request or a lesson asks for it. */
export const BOARD = z.strictObject({
  game: z.custom<GameName>(isGameName, `must be one of ${GAME_NAMES.join(', ')}`),
  preset: WORD.optional(),
  scenario: z.unknown().optional(),
  rules: WORD.optional(),
  parameters: z.record(WORD, z.number()).optional(),
  seed: z.int().optional(),
});

/** The body of `POST /api/rooms`. */
export const NEW_ROOM = BOARD.extend({
  title: text(120).optional(),
  mode: z.enum(['friends', 'class', 'exhibit']).optional(),
  hostPlays: z.boolean().optional(),
});

/** The body of a request for another title. */
export const TITLE = z.strictObject({ title: text(120) });

/** A student with the id by which their school knows them. A program may well send that as a number. */
const STUDENT = z.strictObject({
  name: z.string(),
  id: omittable(z.union([z.string(), z.int().transform(String)])),
});

/** The body of a request for seats with cards. The names are counted before any is looked at. */
export const ROSTER = z.strictObject({
  names: z
    .unknown()
    .superRefine((names, context) => {
      if (Array.isArray(names) && names.length > ROSTER_LIMITS.names)
        context.addIssue(tooManyNames(names.length));
    })
    .pipe(z.array(z.union([z.string(), STUDENT], 'must be a name, or {name, id}'))),
});

/** The body of a request to come in. */
export const JOIN_REQUEST = z.strictObject({
  name: text(ROSTER_LIMITS.nameLength).transform(tidyName).refine(Boolean, 'give your name'),
});

/** The body of the host's yes to that. Without a seat, the newcomer is a guest. */
export const JOIN_ANSWER = z.strictObject({ seat: omittable(WORD) });

/** The body of a request for a new card. */
export const CARD = z.strictObject({ signOut: z.boolean().optional() });

/** The body of a request for a fork. */
export const FORK = z.strictObject({ at: seq.optional(), title: text(120).optional() });

/** The body of a request for a new host key. A caller that brings its own loses nothing if the answer is lost. */
export const HOST_KEY = z.strictObject({
  key: z
    .string()
    .regex(/^[\w-]{24,64}$/, 'must be 24 to 64 random letters, digits, _ and -')
    .optional(),
});

/** The body of `POST /api/join`. */
export const JOIN = z.object({ code: z.string().max(64), takeSeat: omittable(z.boolean()) });

const digits = z
  .string()
  .regex(/^\d{1,15}$/, 'must be a whole number, 0 or more')
  .transform(Number);

/** The query of a request for a state. */
export const STATE_QUERY = z
  .object({ at: digits.optional(), turn: digits.optional(), run: digits.optional() })
  .refine(({ at, turn }) => at === undefined || turn === undefined, 'Give at or turn, not both');

/** The query of a request about an activity, which is the latest unless it is named. */
export const ACTIVITY_QUERY = z.object({ activity: WORD.optional() });

/** The query of a request that replaces a lesson, and has the room keep its place in it. */
export const LESSON_QUERY = z.object({ step: digits.optional() });

function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    return false;
  }
}

/** The query of a request for the grade book as a table. */
export const GRADEBOOK_QUERY = z.object({
  timeZone: z.string().max(64).refine(isTimeZone, 'must be a time zone such as Europe/Rome').default('UTC'),
});

/** The query of a request for a table. Spreadsheets expect semicolons where the comma marks decimals. */
export const CSV_QUERY = z.object({ separator: z.enum(['comma', 'semicolon']).optional() });

/** The JSON in a request's body. An empty body stands for an empty object. */
export function parseBody(body: string): unknown {
  try {
    return body === '' ? {} : JSON.parse(body);
  } catch (error) {
    throw new Refusal('bad-request', `The body is not valid JSON: ${messageOf(error)}`);
  }
}

/** Refuses a speed beyond the server's limit, in whatever has one. */
export function checkSpeed(asked: object, { epochsPerSecond: most = Infinity }: NamedLimits): void {
  if ('epochsPerSecond' in asked && Number(asked.epochsPerSecond) > most)
    throw new Refusal('bad-command', `epochsPerSecond: the limit is ${most}.`);
}
