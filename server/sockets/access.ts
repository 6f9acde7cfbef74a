import type { Access } from '../../shared/protocol/events.ts';
import type { Addresses } from '../../shared/protocol/links.ts';
import type { Actor } from '../../shared/room/roles.ts';
import type { Room } from '../rooms/room.ts';
import { guessOf, sharedKeys, typedNames } from '../rooms/secrets.ts';

/** Gives each actor their share of a room's secrets as they now are. No other frame holds any. */
export function accessTo(room: Room, addresses: () => Addresses): (actor: Actor) => Access {
  const { title } = room;
  const { secrets } = room.log;
  const { activity } = room.state;
  let names: Record<string, string> | undefined;
  return ({ role, seat }) => {
    if (role === 'watch') return { role, seat, title, names: {} };
    const known = { role, seat, title, names: (names ??= typedNames(secrets)), code: secrets.get('code') };
    if (role === 'host') return { ...known, keys: sharedKeys(secrets), addresses: addresses() };
    if (role === 'screen') return { ...known, addresses: addresses() };
    const hasGuessed = seat !== null && activity?.kind === 'predict' && activity.guessed.includes(seat);
    return { ...known, guess: hasGuessed ? guessOf(secrets, seat) : undefined };
  };
}
