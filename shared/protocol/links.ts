import type { Role } from '../room/roles.ts';

/** Where a server can be reached, as far as it knows. Each address ends in a slash. */
export interface Addresses {
  /** What the operator has said. */
  readonly published: string | null;
  /** One for each network interface that the server listens on, the likeliest first. */
  readonly lan: readonly string[];
}

function hostOf(address: string): string {
  return /^\w+:\/\/(\[[^\]]*\]|[^:/]*)/.exec(address)?.[1] ?? '';
}

/** Whether an address works only on the machine itself. */
export function isLoopback(address: string): boolean {
  return /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostOf(address));
}

/** Whether an address works only on one network. */
export function isPrivate(address: string): boolean {
  const host = hostOf(address);
  const privateRange =
    /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01])|169\.254|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(?:\.\d+)+$/;
  return (
    isLoopback(address) ||
    privateRange.test(host) ||
    /^\[f[cde]|^[^.[]+$|\.(?:local|lan|internal|test)$/.test(host)
  );
}

/** The addresses that links may carry for someone who browses at `own`. Never empty; the best comes first. */
export function shareAddresses(own: string, { published, lan }: Addresses): readonly string[] {
  if (published) return [published];
  return isLoopback(own) && lan.length > 0 ? lan : [own];
}

/** The key goes in the fragment, which browsers never send, so that it reaches no log. */
export function linkTo(address: string, role: Role, room: string, key: string): string {
  return `${address}${role}?room=${room}#${key}`;
}

/** The link in the QR code, which seats whoever opens it. */
export function joinLink(address: string, code: string): string {
  return `${address}join#${code}`;
}

/** Has no 0, O, Q, 1, I or L, only one of each of 2 Z, 5 S, 6 G, 8 B and U V, and too few vowels to spell. */
export const CODE_ALPHABET = '23456789ACDFHJKMNPRTVWXY';
/** The characters in a join code. */
export const CODE_LENGTH = 6;

/** A join code as it is stored, from however it was typed. */
export function normalCode(typed: string): string {
  return typed.replace(/[\s-]/g, '').toUpperCase();
}
