import { apply } from './apply.ts';
import type { Context } from './context.ts';
import type { Delta, RoomState } from './state.ts';

/** A decision that is one part of a command, and is made on what the parts before it have left. */
export type Part = (room: RoomState, context: Context) => readonly Delta[];

/** The entries of several decisions, one after another. */
export function inSequence(parts: readonly Part[], start: RoomState, context: Context): Delta[] {
  const deltas: Delta[] = [];
  let room = start;
  for (const part of parts) {
    const added = part(room, { ...context, seq: context.seq + deltas.length });
    room = added.reduce(apply, room);
    deltas.push(...added);
  }
  return deltas;
}
