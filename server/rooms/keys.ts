import { createHash, timingSafeEqual } from 'node:crypto';
import { CODE_ALPHABET, CODE_LENGTH } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import { HOST, ROLES, type Actor, type RenewableRole, type Role } from '../../shared/room/roles.ts';
import type { Delta } from '../../shared/room/state.ts';
import type { Secrets } from '../log/reducer.ts';
import { newKey, randomWord } from '../services/ids.ts';
import type { OwnerKey } from '../services/owner-key.ts';

/** The keys in a store of format 1 are this long, and may end in `-` or `_`. */
const OLD_KEY_LENGTH = 24;

/** The keys that a key may have been, before a chat or mail program took its last characters for punctuation. */
function completions(key: string): string[] {
  const missing = OLD_KEY_LENGTH - key.length;
  if (missing < 1 || missing > 2) return [key];
  return [key, ...completions(`${key}-`), ...completions(`${key}_`)];
}

/** A one-way hash of a secret. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}

/** Compares in constant time. Digests make the lengths equal, so that not even those leak. */
export function isSameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(digest(a)), Buffer.from(digest(b)));
}

/** The secrets that replace a link. The join code is an invitation like the play key, so it goes with it. */
export function renewal(link: RenewableRole): Record<string, string> {
  return {
    [`key:${link}`]: newKey(),
    ...(link === 'play' && { code: randomWord(CODE_ALPHABET, CODE_LENGTH) }),
  };
}

/** The secret that makes a key the host's. Refuses one that the room has already, which would renew nothing. */
export function hostKeySecret(secrets: Secrets, key: string): Record<string, string> {
  const isInUse = secrets.get('key:host') === digest(key) || Object.values(sharedKeys(secrets)).includes(key);
  if (isInUse) throw new Refusal('bad-request', 'key: the room has this key already. Give a new one.');
  return { 'key:host': digest(key) };
}

/** The secrets of a new room, and the host's key, which is never seen again. */
export function firstSecrets(): { secrets: Record<string, string>; hostKey: string } {
  const hostKey = newKey();
  const secrets = {
    'key:host': digest(hostKey),
    ...renewal('play'),
    ...renewal('screen'),
    ...renewal('watch'),
  };
  return { secrets, hostKey };
}

/** The keys that the host hands out. */
export function sharedKeys(secrets: Secrets): Record<Exclude<Role, 'host'>, string> {
  const key = (role: Role): string => secrets.get(`key:${role}`) ?? '';
  return { play: key('play'), screen: key('screen'), watch: key('watch') };
}

/** The digests of a seat's tokens. It has one from walking in, and one for each card that it was given. */
export function tokenDigests(secrets: Secrets, seat: string): string[] {
  return secrets.get(`token:${seat}`)?.split(' ') ?? [];
}

/** A seat's token, which names its seat, and the secret by which it will be known beside those that are `kept`. */
export function newToken(
  seat: string,
  kept: readonly string[] = [],
  key = newKey(),
): { token: string; secrets: Record<string, string> } {
  const token = `${seat}.${key}`;
  return { token, secrets: { [`token:${seat}`]: [...kept, digest(token)].join(' ') } };
}

/** The secrets that go with the seats that some entries free. */
export function secretsFreedBy(deltas: readonly Delta[]): Record<string, string> {
  const seats = deltas.flatMap((delta) => (delta.type === 'freed' ? delta.seats : []));
  return Object.fromEntries(
    seats.flatMap((seat) => [
      [`token:${seat}`, ''],
      [`name:${seat}`, ''],
    ]),
  );
}

/** The secret that gives the host's key a seat. */
export const HOST_PLAYS = { 'seat:host': HOST };

/** The names of the secrets that {@link identify} needs for a key. */
export function secretsToIdentify(key: string): string[] {
  const seat = /^\w{1,64}(?=\.)/.exec(key)?.[0];
  return [...ROLES.map((role) => `key:${role}`), 'seat:host', ...(seat ? [`token:${seat}`] : [])];
}

/** Whether a key is that of the server's owner. */
export function isOwners(key: string, ownerKey: OwnerKey): boolean {
  const owners = ownerKey();
  return owners !== undefined && isSameSecret(key, owners);
}

/** Who a key or a token belongs to. The owner's is the host's in every room. */
export function identify(secrets: Secrets, key: string, ownerKey: OwnerKey): Actor {
  const matches = (name: string, value: string): boolean =>
    secrets.has(name) && isSameSecret(secrets.get(name) ?? '', value);
  const [seat = '', rest] = key.split('.', 2);
  if (rest !== undefined && tokenDigests(secrets, seat).some((known) => isSameSecret(known, digest(key))))
    return { role: 'play', seat };
  const role =
    ROLES.find((candidate) =>
      completions(key).some((whole) =>
        matches(`key:${candidate}`, candidate === 'host' ? digest(whole) : whole),
      ),
    ) ?? (isOwners(key, ownerKey) ? 'host' : undefined);
  if (role) return { role, seat: role === 'host' ? (secrets.get('seat:host') ?? null) : null };
  throw new Refusal(
    'bad-key',
    'This key does not open the room. Its link may have been renewed: ask for the new one.',
  );
}
