/** Whether this is `npm run test:long`, which plays all the seeds and tries every combination. */
export const IS_LONG = process.env.GRIDROOM_TEST_EXTENT === 'long';

/** Chooses between what `npm test` tries and what `npm run test:long` tries. Both make the same checks. */
export function extent<T>({ usual, long }: { usual: T; long: T }): T {
  return IS_LONG ? long : usual;
}
