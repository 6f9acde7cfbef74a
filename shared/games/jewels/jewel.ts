import type { Collectable, Rechargeable } from './item.ts';

/** The most precious jewel. */
export const RED: Collectable = { kind: 'red', symbol: 'JR', blocks: true, points: 100 };

/** Worth half a red one. */
export const GREEN: Collectable = { kind: 'green', symbol: 'JG', blocks: true, points: 50 };

/** Worth little, but it recharges the robot as it is collected. */
export const BLUE: Collectable & Rechargeable = {
  kind: 'blue',
  symbol: 'JB',
  blocks: true,
  points: 10,
  charge: 5,
};
