import type { Role } from '../room/roles.ts';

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

/** The characters in a personal code, which make 55 bits. */
export const PERSONAL_CODE_LENGTH = 12;

/** A join code as it is stored, from however it was typed. */
export function normalCode(typed: string): string {
  return typed.replace(/[\s\p{P}\p{Cf}]/gu, '').toUpperCase();
}

/** The watch link that replays an activity's finale. */
export function finaleLink(address: string, room: string, key: string, activityId: string): string {
  return `${address}watch?room=${room}&activity=${activityId}#${key}`;
}
