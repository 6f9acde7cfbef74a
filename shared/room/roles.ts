/** The four keys of a room. */
export const ROLES = ['host', 'play', 'screen', 'watch'] as const;

/** What a key is for. A seat's token has the role `play`. */
export type Role = (typeof ROLES)[number];

/** The links that the command `renew` replaces. The host's own has a route, which answers with the new key. */
export type RenewableRole = Exclude<Role, 'host'>;

/** Who is behind a key. The bare play key has no seat, and the host's has one only in a room where they play. */
export interface Actor {
  readonly role: Role;
  readonly seat: string | null;
}

/** The author of the host's commands, and the id of their seat if they have one. */
export const HOST = 'host';
/** The one shared seat of everyone who uses the bare play key. */
export const GUEST = 'guest';
/** The author of what happens because time has passed. */
export const CLOCK = 'clock';

/** The name under which an actor's commands are logged, limited and told apart. */
export function authorOf({ role, seat }: Actor): string {
  return seat ?? (role === 'play' ? GUEST : role);
}
