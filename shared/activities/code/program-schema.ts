import { z } from 'zod';
import { DIRECTIONS } from '../../games/jewels/state.ts';
import { countBlocks, PROGRAM_LIMITS, type Program, type Test } from './program.ts';

const { blocks, nesting } = PROGRAM_LIMITS;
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

/** A well-formed program within the limits. */
export const PROGRAM = programSchema(nesting).refine((program) => countBlocks(program) <= blocks, {
  error: `a program may have ${blocks} blocks at most`,
  when: ({ issues }) => issues.length === 0,
});
