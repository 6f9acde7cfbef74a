import type { WorkAccess } from '../../shared/activities/models.ts';
import { rulesOf } from '../../shared/activities/registry.ts';
import type { Addresses } from '../../shared/protocol/addresses.ts';
import type { Access } from '../../shared/protocol/events.ts';
import { commandHas } from '../../shared/room/command-traits.ts';
import type { Command } from '../../shared/room/commands.ts';
import type { Actor } from '../../shared/room/roles.ts';
import { admittedIds } from '../../shared/room/state.ts';
import type { ActivityWork } from './activity-work.ts';
import { digest, renewal, sharedKeys } from './keys.ts';
import type { Room } from './room.ts';

/** The secrets that one of the room's own commands writes beside its entry. */
export function secretsOf(command: Command, { seat }: Actor): Record<string, string> | undefined {
  if (command.type === 'rename') return { [`name:${command.seat ?? seat}`]: command.name };
  return command.type === 'renew' ? renewal(command.link) : undefined;
}

/** A command as the log keeps it. Of one that may hold a secret, only enough to know a resend is kept. */
export function storedCommand(command: Command): string {
  const json = JSON.stringify(command);
  return commandHas(command, 'secret') ? JSON.stringify({ type: command.type, digest: digest(json) }) : json;
}

/** What a seat is told of its own work in an activity. Results that are back on the projector come without any. */
export function workAccessOf(work: ActivityWork, seat: string): WorkAccess | undefined {
  const { activity } = work;
  const held = activity.isRecalled ? undefined : work.peek(seat);
  return held && rulesOf(activity.kind).own?.access?.(activity, held.state);
}

/** The work that the host has put on the projector. That of a removed seat is taken off. */
function shownWork({ state }: Room, work: ActivityWork): WorkAccess | undefined {
  const { activity } = work;
  return rulesOf(activity.kind).own?.show?.access(activity, (seat) =>
    admittedIds(state).includes(seat) ? work.peek(seat)?.state : undefined,
  );
}

/** An actor's share of a room's secrets as they now are, apart from the names. */
export function accessOf(
  { role, seat }: Actor,
  room: Room,
  addresses: () => Addresses,
): Omit<Access, 'names'> {
  const { title, state, log } = room;
  if (role === 'watch') return { role, seat, title };
  const work = room.work.in(state.onScreen);
  return {
    role,
    seat,
    title,
    code: log.secrets.get('code'),
    ...(work && seat !== null && workAccessOf(work, seat)),
    ...(role !== 'play' && { ...(work && shownWork(room, work)), addresses: addresses() }),
    ...(role === 'host' && { keys: sharedKeys(log.secrets) }),
  };
}
