import { z } from 'zod';
import { DIRECTIONS } from '../../games/jewels/state.ts';
import { listOf } from '../../schema.ts';
import { OWN_LIMITS } from './challenge.ts';
import { FINALE_MAPS } from './maps.ts';
import { PROGRAM_LIMITS, type Program, type Test } from './program.ts';
import { PYTHON_LIMITS } from './python-source.ts';

const { blocks, looseBlocks, nesting } = PROGRAM_LIMITS;
const TOO_DEEP = `a program may be nested ${nesting} deep at most`;

// Each level is a schema of its own, so that checking never goes deeper than the limit.
function testSchema(levels: number): z.ZodType<Test> {
  return z.discriminatedUnion('is', [
    z.strictObject({
      is: z.enum(['free', 'safe']),
      direction: z.enum([...DIRECTIONS, 'ahead', 'left', 'right']),
    }),
    z.strictObject({ is: z.literal('beside'), thing: z.enum(['jewel', 'tree']) }),
    z.strictObject({ is: z.literal('jewels-left') }),
    z.strictObject({ is: z.literal('energy-below'), amount: z.int() }),
    z.strictObject({ is: z.literal('not'), test: levels > 1 ? testSchema(levels - 1) : z.never(TOO_DEEP) }),
  ]);
}

const test = testSchema(nesting);

function programSchema(levels: number): z.ZodType<Program> {
  if (levels === 0) return z.array(z.never(TOO_DEEP));
  const body = programSchema(levels - 1);
  return z.array(
    z.discriminatedUnion('do', [
      z.strictObject({ do: z.literal('move'), direction: z.enum(DIRECTIONS) }),
      z.strictObject({ do: z.literal('use') }),
      z.strictObject({ do: z.literal('forward') }),
      z.strictObject({ do: z.literal('turn'), side: z.enum(['left', 'right']) }),
      z.strictObject({ do: z.literal('repeat'), times: z.int().min(0), body }),
      z.strictObject({ do: z.literal('while'), test, body }),
      z.strictObject({ do: z.literal('if'), test, body, otherwise: body.optional() }),
    ]),
  );
}

/**
 * Whether stacks that have not been checked yet hold at most so many blocks. Every item of a list counts, whatever it
 * is, and so does a stack with nothing in it. It stops at the limit, however much there is.
 */
function hasAtMost(most: number, stacks: unknown): boolean {
  if (!Array.isArray(stacks)) return true;
  let left = most;
  const fits = (stack: unknown): boolean =>
    !Array.isArray(stack) || stack.every((item: unknown) => --left >= 0 && partsOf(item).every(fits));
  return stacks.every((stack: unknown) =>
    Array.isArray(stack) && stack.length > 0 ? fits(stack) : --left >= 0,
  );
}

function partsOf(item: unknown): unknown[] {
  return item instanceof Object ? [Reflect.get(item, 'body'), Reflect.get(item, 'otherwise')] : [];
}

const stack = programSchema(nesting);

/** A well-formed program within the limits. Its blocks are counted first, since zod describes every item that is wrong. */
export const PROGRAM = z
  .custom((program) => hasAtMost(blocks, [program]), `a program may have ${blocks} blocks at most`)
  .pipe(stack);

/** The stacks that lie beside a program. They share one limit. */
export const LOOSE = z
  .custom((loose) => hasAtMost(looseBlocks, loose), `there may be ${looseBlocks} loose blocks at most`)
  .pipe(z.array(stack));

/** Some Python. It is kept as it was typed, and never run here. */
export const SOURCE = z
  .string()
  .max(PYTHON_LIMITS.source, `a program may have ${PYTHON_LIMITS.source} characters at most`)
  .regex(/^[^\0\p{Cs}]*$/u, 'must be well-formed text without NUL');

const ROUTE = z
  .string()
  .max(PYTHON_LIMITS.actions)
  .regex(/^[wasdg]*$/, 'must be the keys w, a, s, d and g');

/** What Python did on a round's maps. */
export const ROUTES = listOf(ROUTE, OWN_LIMITS.maps + OWN_LIMITS.hidden);
/** What it did on a finale's. */
export const FINALE_ROUTES = listOf(ROUTE, FINALE_MAPS);
