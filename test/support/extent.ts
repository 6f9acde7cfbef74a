/** Whether nothing is spared, as in `npm run test:long`, the soak and the benchmark. */
export const IS_LONG = process.env.GRIDROOM_TEST_EXTENT !== 'usual';

/** Chooses between what `npm test` tries and what `npm run test:long` tries. Both make the same checks. */
export function extent<T>({ usual, long }: { usual: T; long: T }): T {
  return IS_LONG ? long : usual;
}
