import { InvalidArgumentError, Option } from 'commander';
import envPaths from 'env-paths';
import type { GameName } from '../../shared/games/models.ts';
import { GAMES } from '../../shared/games/registry.ts';

/** Parses a flag's value as a whole number within bounds. */
export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = /^-?\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (number >= min && number <= max) return number;
    const range =
      max < Number.MAX_SAFE_INTEGER ? ` from ${min} to ${max}` : min >= 0 ? `, ${min} or more` : '';
    throw new InvalidArgumentError(`Give a whole number${range}.`);
  };
}

/** Parses a flag's value as a server's address, and ends it in a slash. */
export function address(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError('Give an http:// or https:// address.');
  return `${url.origin}${url.pathname.replace(/\/?$/, '/')}`;
}

/** Parses a flag's value as a key, which has to fit in an `Authorization` header. */
export function key(text: string): string {
  if (/^[!-~]+$/.test(text)) return text;
  throw new InvalidArgumentError('Give ASCII letters, digits and punctuation, without spaces.');
}

/** An option that a `GRIDROOM_` variable of the same name can set too. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`GRIDROOM_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

/** Where the SQLite store is. */
export function dataOption(): Option {
  return setting('--data <dir>', 'the folder of the SQLite store').default(
    envPaths('gridroom', { suffix: '' }).data,
  );
}

/** What a game begins with, for the commands that begin one. */
export interface GameFlags {
  readonly preset?: string;
  readonly rules?: string;
  readonly seed?: number;
}

/** The options behind {@link GameFlags}. */
export const GAME_OPTIONS = {
  preset: (names: string) => new Option('--preset <name>', `a built-in scenario: ${names}`),
  rules: (ruleSets: readonly string[]) =>
    new Option('--rules <rules>', `the rules; ${ruleSets[0]} unless given`).choices(ruleSets),
  seed: () => new Option('--seed <n>', 'repeats a random game').argParser(integer(Number.MIN_SAFE_INTEGER)),
};

/** A flag for each number of a game's adjustable preset. Their bounds are checked with the game's other choices. */
export function parameterOptions(game: GameName): Option[] {
  const { preset, parameters = {} } = GAMES[game].adjustable ?? {};
  return Object.entries(parameters).map(([name, { about, usual }]) => {
    const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return new Option(`--${flag} <n>`, `for the preset ${preset}: ${about} (${usual})`).argParser(
      integer(Number.MIN_SAFE_INTEGER),
    );
  });
}

/** The numbers among some flags that belong to any game's adjustable preset; nothing if none is given. */
export function parametersIn(flags: object): Record<string, number> | undefined {
  const names = Object.values(GAMES).flatMap(({ adjustable }) => Object.keys(adjustable?.parameters ?? {}));
  const given = Object.entries(flags).filter(([name]) => names.includes(name));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}
