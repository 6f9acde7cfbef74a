import * as z from 'zod';
import { between, text } from '../schema.ts';
import { SECONDS_BOUNDS } from './state.ts';

/** The schema of the command that starts an activity, given the schemas of its own settings. */
export function startSchema<Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  settings: Shape,
): z.ZodObject<
  {
    type: z.ZodLiteral<'start-activity'>;
    activity: z.ZodLiteral<Kind>;
    seconds: z.ZodNullable<z.ZodOptional<z.ZodInt>>;
  } & Shape,
  z.core.$strict
> {
  const type = z.literal('start-activity');
  return z.strictObject({
    type,
    activity: z.literal(kind),
    seconds: between(...SECONDS_BOUNDS).nullable(),
    ...settings,
  });
}

/** The settings by which an activity takes a fresh puzzle from a seed, or else the room's present board. */
export const PUZZLE_SOURCE = { from: z.enum(['fresh', 'present']).optional(), seed: z.int().optional() };

/** The settings of an activity that can be left open, for students to do in their own time. */
export const OPEN_WORK = {
  open: z.boolean().optional(),
  title: text(120).optional(),
  due: between(0, 8.64e15),
};
