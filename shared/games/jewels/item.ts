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
