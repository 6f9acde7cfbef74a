import type { Item, Rechargeable } from './item.ts';

/** It stays when used, and so recharges the robot again and again. */
export const TREE: Rechargeable = { kind: 'tree', symbol: '$$', blocks: true, charge: 3 };

/** Only in the way. */
export const WATER: Item = { kind: 'water', symbol: '##', blocks: true };

/** It lets the robot through, at a price. */
export const RADIOACTIVE: Item = { kind: 'radioactive', symbol: '!!', blocks: false };
