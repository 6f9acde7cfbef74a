import { DIGITS, packBits, unpackBits } from '../bits.ts';

/** A JSON object, or a patch for one. */
export type Patch = Readonly<Record<string, unknown>>;

/** In a patch, the list of the fields that are gone. JSON Merge Patch says that by `null`, which is a score here. */
const REMOVED = '-';

function isObject(value: unknown): value is Patch {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The fields of `after` that are not as in `before`, at any depth. A list counts as one value. Nothing if all are. */
export function patchBetween(before: Patch, after: Patch): Patch | undefined {
  const patch: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(after)) {
    const old = before[name];
    if (value === old || value === undefined) continue;
    if (isObject(old) && isObject(value)) {
      const inner = patchBetween(old, value);
      if (inner) patch[name] = inner;
    } else if (JSON.stringify(old) !== JSON.stringify(value)) patch[name] = value;
  }
  const removed = Object.keys(before).filter(
    (name) => before[name] !== undefined && after[name] === undefined,
  );
  if (removed.length > 0) patch[REMOVED] = removed;
  return Object.keys(patch).length > 0 ? patch : undefined;
}

/** What a patch makes of an object. The parts that it does not touch are the same objects as before. */
export function patched<Whole extends Patch>(before: Whole, { [REMOVED]: removed, ...patch }: Patch): Whole {
  const after = { ...before };
  for (const [name, value] of Object.entries(patch)) {
    const old = before[name];
    Reflect.set(after, name, isObject(old) && isObject(value) ? patched(old, value) : value);
  }
  if (Array.isArray(removed)) for (const name of removed) Reflect.deleteProperty(after, name);
  return after;
}

/** A bit for each digit that is not as it was, a dot, and the new digits. A missing digit is 0. Nothing if all are the same. */
export function digitsBetween(before: readonly number[], after: readonly number[]): string | undefined {
  const length = Math.max(before.length, after.length);
  const differs = Array.from({ length }, (_, place) => (before[place] ?? 0) !== (after[place] ?? 0));
  const digits = differs.map((is, place) => (is ? DIGITS.charAt(after[place] ?? 0) : '')).join('');
  return digits ? `${packBits(differs.slice(0, differs.lastIndexOf(true) + 1))}.${digits}` : undefined;
}

/** What a text from {@link digitsBetween} makes of some digits. */
export function patchedDigits(before: readonly number[], text: string): number[] {
  const [bits = '', digits = ''] = text.split('.');
  const differs = unpackBits(bits, bits.length * Math.log2(DIGITS.length));
  let next = 0;
  return Array.from({ length: Math.max(before.length, differs.length) }, (_, place) =>
    differs[place] ? DIGITS.indexOf(digits.charAt(next++)) : (before[place] ?? 0),
  );
}
