import type { SecretLookup } from '../../shared/activities/activity.ts';
import { isRound, isRoundCommand, roundModel, type PrivateFields } from '../../shared/activities/models.ts';
import type { Addresses } from '../../shared/protocol/addresses.ts';
import type { Access } from '../../shared/protocol/events.ts';
import type { Command } from '../../shared/room/commands.ts';
import { roundSecretName } from '../../shared/room/context.ts';
import type { Actor } from '../../shared/room/roles.ts';
import type { RoomState } from '../../shared/room/state.ts';
import type { Secrets } from '../log/reducer.ts';
import { digest, renewal, sharedKeys } from './keys.ts';

/** Lets the rules of a round read the secrets that its commands have left. */
export function secretLookup(secrets: Secrets): SecretLookup {
  return (name, seat) => secrets.get(roundSecretName(name, seat));
}

/** The secrets that one of the room's own commands writes beside its entry. */
export function secretsOf(command: Command, { seat }: Actor): Record<string, string> | undefined {
  if (command.type === 'rename') return { [`name:${command.seat ?? seat}`]: command.name };
  return command.type === 'renew' ? renewal(command.link) : undefined;
}

/** A command as the log keeps it. Of one that may hold a secret, only enough to know a resend is kept. */
export function storedCommand(command: Command): string {
  const json = JSON.stringify(command);
  const holdsSecret = command.type === 'rename' || isRoundCommand(command);
  return holdsSecret ? JSON.stringify({ type: command.type, digest: digest(json) }) : json;
}

/** The secrets that are on the projector. A round that has been put away shows none, and nor does a removed seat. */
function onProjector({ activity, seats }: RoomState, secrets: Secrets): PrivateFields | undefined {
  if (!isRound(activity) || !activity.shown) return undefined;
  const secretOf = secretLookup(secrets);
  return roundModel(activity)?.projectorFields?.(activity, (name, seat) =>
    seats.some(({ id, removed }) => id === seat && !removed) ? secretOf(name, seat) : undefined,
  );
}

/** An actor's share of a room's secrets as they now are, apart from the names. */
export function accessOf(
  { role, seat }: Actor,
  title: string,
  room: RoomState,
  secrets: Secrets,
  addresses: () => Addresses,
): Omit<Access, 'names'> {
  if (role === 'watch') return { role, seat, title };
  const known = { role, seat, title, code: secrets.get('code') };
  const onShow = role !== 'play' && onProjector(room, secrets);
  if (role === 'screen') return { ...known, ...onShow, addresses: addresses() };
  const { activity } = room;
  // The secrets of a round are those of the latest, and not of one that has been put back on the projector.
  const isPlaying = seat !== null && isRound(activity) && !activity.isRecalled;
  const own = isPlaying ? roundModel(activity)?.privateFields(activity, seat, secretLookup(secrets)) : {};
  return {
    ...known,
    ...own,
    ...onShow,
    ...(role === 'host' && { keys: sharedKeys(secrets), addresses: addresses() }),
  };
}

/**
 * An `access` as JSON. A value that has `storedJson` is a secret that is kept as JSON already, and is copied in as it
 * is. A seat's secrets can be large, and all of them are sent again whenever one changes.
 */
export function accessJson(access: object): string {
  if ('storedJson' in access && typeof access.storedJson === 'string') return access.storedJson;
  const fields = Object.entries(access).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined) return [];
    const isRecord = value instanceof Object && !Array.isArray(value);
    return `${JSON.stringify(name)}:${isRecord ? accessJson(value) : JSON.stringify(value)}`;
  });
  return `{${fields.join()}}`;
}
