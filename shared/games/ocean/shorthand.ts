import { cellAt, indexOf } from '../../grid.ts';
import type { Shorthand } from '../game.ts';
import type { ObstaclesDelta, Ocean, OceanDelta } from './state.ts';

/** `+CELL:SEAT` places an obstacle, and each `!CELL` lifts one. The host's has no seat. */
const EDIT = /^(?:\+(\d+)(?::(\d+))?)?((?:!\d+)*)$/;

type Seats = readonly { readonly id: string }[];

/** An obstacle is always placed in the present epoch, so `since` goes without saying. */
function packEdit({ placed, lifted }: ObstaclesDelta, ocean: Ocean, seats: Seats): string | undefined {
  const lifts = lifted?.map((cell) => `!${indexOf(ocean, cell)}`).join('');
  if (!placed) return lifts || undefined;
  const place = seats.findIndex(({ id }) => id === placed.by);
  if (place < 0 && placed.by !== 'host') return undefined;
  return `+${indexOf(ocean, placed)}${place < 0 ? '' : `:${place}`}${lifts ?? ''}`;
}

function unpackEdit(text: string, ocean: Ocean, seats: Seats): ObstaclesDelta {
  const [whole, cell, place, lifts] = EDIT.exec(text) ?? [];
  const by = place === undefined ? 'host' : seats[Number(place)]?.id;
  if (!whole || !by) throw new Error(`"${text}" is no edit of this ocean.`);
  const lifted = lifts?.match(/\d+/g)?.map((index) => cellAt(ocean, Number(index)));
  return {
    type: 'obstacles',
    ...(cell && { placed: { ...cellAt(ocean, Number(cell)), by, since: ocean.epoch } }),
    ...(lifted && { lifted }),
  };
}

/** Edits, and the epochs that their bits say all about. */
export const oceanShorthand: Shorthand<Ocean, OceanDelta> = {
  pack(delta, ocean, seats) {
    if (delta.type === 'obstacles') return packEdit(delta, ocean, seats);
    if (delta.melted) return undefined;
    if (delta.type === 'living-epoch') return `${delta.jumped}.${delta.marked}`;
    return delta.eaten ? undefined : delta.jumped;
  },
  unpack(text, ocean, seats) {
    if (/^[+!]/.test(text)) return unpackEdit(text, ocean, seats);
    const [jumped = '', marked] = text.split('.');
    return marked === undefined ? { type: 'epoch', jumped } : { type: 'living-epoch', jumped, marked };
  },
};
