import { vocabulary } from '../../scenario/text.ts';
import type { ItemKind } from './state.ts';

/** The kind of item that a word names, in English, Italian or Portuguese. */
export const itemNamed = vocabulary<ItemKind>([
  ['red', 'red redjewel jr rosso rossa vermelho vermelha'],
  ['green', 'green greenjewel jg verde'],
  ['blue', 'blue bluejewel jb blu azul'],
  ['tree', 'tree trees albero alberi arvore arvores'],
  ['water', 'water acqua agua'],
  ['radioactive', 'radioactive radioattivo radioativo'],
]);

/** The kinds, for a message that says what was expected. */
export const ITEM_NAMES = 'red, green, blue, tree, water, radioactive';
