import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import type { Guess } from '../../shared/activities/state.ts';
import { CODE_ALPHABET, CODE_LENGTH } from '../../shared/protocol/links.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Command } from '../../shared/room/commands.ts';
import { ROLES, type Actor, type RenewableRole, type Role } from '../../shared/room/roles.ts';
import { parseStored } from '../store/stored.ts';

/**
 * A room's side table. Its names are `code`, `key:ROLE`, `token:SEAT`, `name:SEAT` and `guess:SEAT`. The host's
 * key and seats' tokens are kept as digests; the other keys are kept whole, for the host to share.
 */
export type Secrets = ReadonlyMap<string, string>;

const ID_ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789';

function randomWord(alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length))).join('');
}

/** A name for a room, a seat or an activity. It is public, and only has to be new. */
export function newId(length: number): string {
  return randomWord(ID_ALPHABET, length);
}

function newKey(): string {
  return randomBytes(18).toString('base64url');
}

function digest(text: string): string {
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

/** A seat's token, which names its seat, and the secret by which it will be known. */
export function newToken(seat: string): { token: string; secrets: Record<string, string> } {
  const token = `${seat}.${newKey()}`;
  return { token, secrets: { [`token:${seat}`]: digest(token) } };
}

/** Who a key or a token belongs to. */
export function identify(secrets: Secrets, key: string): Actor {
  const matches = (name: string, value: string): boolean =>
    secrets.has(name) && isSameSecret(secrets.get(name) ?? '', value);
  const [seat = '', rest] = key.split('.', 2);
  if (rest !== undefined && matches(`token:${seat}`, digest(key))) return { role: 'play', seat };
  const role = ROLES.find((candidate) =>
    matches(`key:${candidate}`, candidate === 'host' ? digest(key) : key),
  );
  if (role) return { role, seat: null };
  throw new Refusal(
    'bad-key',
    'This key does not open the room. Its link may have been renewed: ask for the new one.',
  );
}

/** The names that people have typed, by seat. */
export function typedNames(secrets: Secrets): Record<string, string> {
  const names = [...secrets].filter(([name, value]) => name.startsWith('name:') && value !== '');
  return Object.fromEntries(names.map(([name, value]) => [name.slice('name:'.length), value]));
}

/** A seat's latest guess, in whichever round it was made. */
export function guessOf(secrets: Secrets, seat: string): Guess | undefined {
  const json = secrets.get(`guess:${seat}`);
  return json === undefined ? undefined : parseStored<Guess>(json);
}

/** The secrets that a command writes beside its entry. */
export function secretsOf(command: Command, { seat }: Actor): Record<string, string> | undefined {
  switch (command.type) {
    case 'rename':
      return { [`name:${command.seat ?? seat}`]: command.name };
    case 'guess':
      return { [`guess:${seat}`]: JSON.stringify(command.guess) };
    case 'renew':
      return renewal(command.link);
    default:
      return undefined;
  }
}

/** A command as the log keeps it. Of one that holds a secret, only enough to know a resend is kept. */
export function storedCommand(command: Command): string {
  const json = JSON.stringify(command);
  const holdsSecret = command.type === 'rename' || command.type === 'guess';
  return holdsSecret ? JSON.stringify({ type: command.type, digest: digest(json) }) : json;
}
