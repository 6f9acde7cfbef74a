import * as z from 'zod';
import { BOUNDS } from '../activities/state.ts';
import { GAMES, isGameName } from '../games/registry.ts';
import { Refusal, type ErrorCode } from '../refusal.ts';
import type { Command } from '../room/commands.ts';
import { DRIVING } from '../room/state.ts';
import type { Envelope } from './events.ts';

/** People's text may hold anything that a database can keep. Making it harmless is each output's job. */
function text(most: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(most)
    .regex(/^[^\0\p{Cs}]*$/u, 'must be well-formed text without NUL');
}

function command<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> {
  return z.strictObject({ type: z.literal(type), ...shape });
}

const word = z.string().regex(/^[\w-]{1,64}$/, 'must be up to 64 letters, digits, _ and -');
const seq = z.int().min(0);
const speed = z.number().min(0.1);
const between = (min: number, max: number): z.ZodOptional<z.ZodInt> => z.int().min(min).max(max).optional();
const seconds = between(...BOUNDS.seconds);
const contest = { seconds, from: z.enum(['fresh', 'present']).optional(), seed: z.int().optional() };

const COMMANDS: Readonly<Record<string, z.ZodType<Command>>> = {
  ...Object.fromEntries(Object.values(GAMES).flatMap((game) => Object.entries(game.commands))),
  play: command('play', { epochsPerSecond: speed.optional() }),
  pause: command('pause', {}),
  freeze: command('freeze', { frozen: z.boolean() }),
  configure: command('configure', {
    epochsPerSecond: speed.optional(),
    locked: z.boolean().optional(),
    playersStep: z.boolean().optional(),
    playersRun: z.boolean().optional(),
    typedNames: z.boolean().optional(),
    driving: z.enum(DRIVING).optional(),
    melt: between(1, 10_000).nullable(),
    budget: between(1, 10_000).nullable(),
    address: text(200).nullable().optional(),
  }),
  clear: command('clear', { seat: word.optional() }),
  hint: command('hint', {}),
  'pick-driver': command('pick-driver', { seat: word }),
  rename: command('rename', { seat: word.optional(), name: text(40) }),
  remove: command('remove', { seat: word }),
  readmit: command('readmit', { seat: word }),
  renew: command('renew', { link: z.enum(['play', 'screen', 'watch']) }),
  rewind: command('rewind', { to: seq }),
  reset: command('reset', { keepObstacles: z.boolean().optional() }),
  undo: command('undo', {}),
  'start-activity': z.discriminatedUnion('activity', [
    command('start-activity', {
      activity: z.literal('rescue'),
      ...contest,
      obstacles: between(...BOUNDS.obstacles),
      epochs: between(...BOUNDS.rescueEpochs),
      orcas: between(1, 50),
      seaLions: between(1, 200),
    }),
    command('start-activity', { activity: z.literal('race'), ...contest }),
    command('start-activity', {
      activity: z.literal('predict'),
      seconds,
      animal: seq.optional(),
      epochs: between(...BOUNDS.predictEpochs),
    }),
  ]),
  'finish-activity': command('finish-activity', {}),
  'dismiss-activity': command('dismiss-activity', {}),
  spotlight: command('spotlight', { seat: word.nullable(), replay: z.boolean().optional() }),
  guess: command('guess', {
    guess: z.union([z.literal('eaten'), z.strictObject({ row: z.int(), col: z.int() })]),
  }),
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
  throw new Refusal(code, `${causes.join('; ').slice(0, 500)}.`);
}

const ENVELOPE = z.object({
  id: z
    .string()
    .regex(/^[^\p{Cc}\p{Cs}]{1,128}$/u, 'must be 1 to 128 printable characters')
    .optional(),
  command: z.looseObject({ type: z.string() }),
  board: word.optional(),
  deadline: z.number().optional(),
});

/** Reads a command, by whichever way it came. */
export function parseEnvelope(data: unknown): Envelope {
  const envelope = parse(ENVELOPE, data, 'bad-command');
  const { type } = envelope.command;
  const schema = Object.hasOwn(COMMANDS, type) ? COMMANDS[type] : undefined;
  if (!schema) throw new Refusal('bad-command', `There is no command "${type.slice(0, 40)}".`);
  return { ...envelope, command: parse(schema, envelope.command, 'bad-command') };
}

/** A socket's `auth`, once its protocol is known to be ours. */
export const HANDSHAKE = z.object({
  room: z.string(),
  key: z.string(),
  seq: seq.optional(),
  run: word.optional(),
});

/** The body of `POST /api/rooms`. */
export const NEW_ROOM = z.strictObject({
  game: z.custom<keyof typeof GAMES>(isGameName, `must be one of ${Object.keys(GAMES).join(', ')}`),
  preset: word.optional(),
  scenario: z.unknown().optional(),
  rules: word.optional(),
  seed: z.int().optional(),
  title: text(120).optional(),
  mode: z.enum(['friends', 'class']).optional(),
});

/** The body of a request for a fork. */
export const FORK = z.strictObject({ at: seq.optional() });

/** The body of `POST /api/join`. */
export const JOIN = z.object({ code: z.string().max(64) });

const digits = z
  .string()
  .regex(/^\d{1,15}$/, 'must be a whole number, 0 or more')
  .transform(Number);

/** The query of a request for a state. */
export const STATE_QUERY = z
  .object({ at: digits.optional(), turn: digits.optional() })
  .refine(({ at, turn }) => at === undefined || turn === undefined, 'Give at or turn, not both');
