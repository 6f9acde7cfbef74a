import type { Board, GameCommand } from '../../shared/games/models.ts';
import { terminalOf } from '../../shared/games/registry.ts';
import { printable } from '../../shared/printable.ts';
import { excerpt } from '../../shared/scenario/problems.ts';
import { BotFault } from './bot-fault.ts';

/** One activity that a program can play. */
export interface Contest {
  readonly activityId: string;
  readonly kind: string;
  isOn(): boolean;
  /** Plays to the end, and gives a line about how that went. */
  play(ask: (state: object) => Promise<string>, signal: AbortSignal): Promise<string>;
}

/** The keys of a line, each with its command. */
export function readKeys(line: string, board: Board): [string, GameCommand][] {
  const known = new Map([...terminalOf(board).keys].filter(([, { type }]) => type !== 'retry'));
  const nonsense = new BotFault(
    `printed "${printable(excerpt(line))}", where a line of the keys ${[...known.keys()].join(' ')} is expected. ` +
      'Print anything else to standard error.',
  );
  const keys = line.toLowerCase().match(/[^\s,\ufeff]/gu);
  if (!keys) throw nonsense;
  return keys.map((key) => {
    const command = known.get(key);
    if (!command) throw nonsense;
    return [key, command];
  });
}
