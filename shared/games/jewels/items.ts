import type { ItemKind } from './state.ts';

/** Anything that fills a cell of the map. */
export interface Item {
  readonly kind: ItemKind;
  /** Its two characters in the text form. */
  readonly symbol: string;
  readonly blocks: boolean;
}

/** An item that goes into the bag when it is used. */
export interface Collectable extends Item {
  readonly points: number;
}

/** An item that gives energy when it is used. */
export interface Rechargeable extends Item {
  readonly charge: number;
}

/** Whether using the item puts it in the bag. */
export function isCollectable(item: Item): item is Collectable {
  return 'points' in item;
}

/** Whether using the item gives energy. */
export function isRechargeable(item: Item): item is Rechargeable {
  return 'charge' in item;
}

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

/** It stays when used, and so recharges the robot again and again. */
export const TREE: Rechargeable = { kind: 'tree', symbol: '$$', blocks: true, charge: 3 };

/** Only in the way. */
export const WATER: Item = { kind: 'water', symbol: '##', blocks: true };

/** It lets the robot through, at a price. */
export const RADIOACTIVE: Item = { kind: 'radioactive', symbol: '!!', blocks: false };

/** The item of each kind. */
export const ITEMS: Readonly<Record<ItemKind, Item>> = {
  red: RED,
  green: GREEN,
  blue: BLUE,
  tree: TREE,
  water: WATER,
  radioactive: RADIOACTIVE,
};
