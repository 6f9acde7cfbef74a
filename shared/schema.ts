import * as z from 'zod';

/** An id or a name that is safe anywhere. */
export const WORD = z.string().regex(/^[\w-]{1,64}$/, 'must be up to 64 letters, digits, _ and -');

/** The schema of a command, which refuses fields that it does not know. */
export function commandSchema<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> {
  return z.strictObject({ type: z.literal(type), ...shape });
}

/** A whole number within bounds, which may be left out. */
export function between(min: number, max: number): z.ZodOptional<z.ZodInt> {
  return z.int().min(min).max(max).optional();
}

/** People's text may hold anything that a database can keep. Making it harmless is each output's job. */
export function text(most: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(most)
    .regex(/^[^\0\p{Cs}]*$/u, 'must be well-formed text without NUL');
}

/** A list whose length is checked before its items are. */
export function listOf<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z
    .custom((list) => !Array.isArray(list) || list.length <= most, `may list ${most} at most`)
    .pipe(z.array(item));
}
