// The largest and the oddest values that fit somewhere, as JSON text: some are too deep for `JSON.stringify`.
import * as z from 'zod';

const repeated = (piece: string, bytes: number) =>
  piece.repeat(Math.max(1, Math.floor(bytes / Buffer.byteLength(piece))));
const numbered = (bytes: number, item: (index: number) => string) =>
  Array.from({ length: Math.floor(bytes / 14) }, (_, index) => item(index)).join();

/** Each makes a value of about so many bytes. */
export const LARGE_VALUES: Record<string, (bytes: number) => string> = {
  'a run of accents': (bytes) => `"a${repeated('\u0301\u0316', bytes)}"`,
  'a list of one run of accents': (bytes) => `["a${repeated('\u0301\u0316', bytes)}"]`,
  spaces: (bytes) => `"a${repeated(' ', bytes)}b"`,
  digits: (bytes) => repeated('9', bytes),
  'a list of numbers': (bytes) => `[${repeated('1,', bytes)}1]`,
  'a list of lists': (bytes) => `[${repeated('[],', bytes)}[]]`,
  'a list of objects': (bytes) => `[${repeated('{},', bytes)}{}]`,
  'a list of words': (bytes) => `[${numbered(bytes, (index) => `"w${index}"`)}]`,
  'many fields': (bytes) => `{${numbered(bytes, (index) => `"k${index}":""`)}}`,
  'deep lists': (bytes) => repeated('[', bytes / 2) + repeated(']', bytes / 2),
  'deep objects': (bytes) =>
    `${repeated('{"a":', (bytes * 5) / 6)}1${'}'.repeat(Math.max(1, Math.floor((bytes * 5) / 6 / 5)))}`,
};

export const SMALL_VALUES = [
  'null',
  'true',
  '0',
  '-1',
  '0.5',
  '2147483648',
  '9007199254740991',
  '1e308',
  '""',
  '[]',
  '{}',
  '"__proto__"',
  '"constructor"',
  '"host"',
  '"\\u0000"',
  '"\\ud800"',
  '"%E0"',
  `"'; --"`,
  '{"__proto__":{"type":"step"}}',
];

function largestOf(node, known) {
  if (node.$ref) return largestOf(known.$defs[node.$ref.split('/').at(-1)], known);
  const choice = node.anyOf ?? node.oneOf;
  if (choice) return largestOf(choice[0], known);
  if ('const' in node) return node.const;
  if (node.enum) return node.enum[0];
  switch (node.type) {
    case 'object':
      return Object.fromEntries(
        Object.entries(node.properties ?? {})
          .map(([name, field]) => [name, known[name] ?? largestOf(field, known)])
          .filter(([name]) => node.required?.includes(name) || name in known),
      );
    case 'array':
      return [largestOf(node.items, known)];
    case 'string':
      return node.pattern?.includes('\\w') ? 'w'.repeat(24) : 'ﷺ'.repeat(node.maxLength ?? 8);
    case 'boolean':
      return true;
    default:
      return Math.min(node.maximum ?? 30, 30);
  }
}

/** A value that a schema accepts, the names of its fields, and the largest value of each. `known` overrides fields by name. */
export function exampleOf(schema: z.ZodType, given: object) {
  const shape: any = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', reused: 'ref' });
  const known = { ...given, $defs: shape.$defs };
  const fields = Object.entries<any>(shape.properties ?? {}).map(([name, field]) => {
    const { maximum } = field.anyOf?.[0] ?? field;
    return { name, largest: JSON.stringify(maximum ?? largestOf(field, known)) };
  });
  return { value: largestOf(shape, known), fields };
}
