import { randomInt } from 'node:crypto';

/** A seed for whoever names none. */
export function luck(): number {
  return randomInt(2 ** 31);
}
