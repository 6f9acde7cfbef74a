import type { Delta, RoomState } from '../../shared/room/state.ts';
import type { Session } from './session.ts';

/** How much a piece of news matters. One may take the place of a lesser one at once. */
export const WEIGHT = { passing: 1, notable: 2, decisive: 3 } as const;

/** A sentence of commentary. Its words follow the page's language. */
export interface Remark {
  readonly weight: (typeof WEIGHT)[keyof typeof WEIGHT];
  readonly text: () => string;
}

/** Says what an entry means to a spectator, if anything. The session has the room after it. */
export type Commentator = (session: Session, delta: Delta, before: RoomState) => Remark | undefined;

/** A seat's name as it is now, for a sentence that may outlast the seat. */
export function nameOf({ whoIs }: Session, seat: string | undefined): string | undefined {
  return seat === undefined ? undefined : whoIs(seat)?.name;
}
