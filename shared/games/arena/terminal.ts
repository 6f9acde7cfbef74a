import type { TerminalGame } from '../game.ts';
import { JewelMap } from '../jewels/map.ts';
import { jewelsTerminal } from '../jewels/terminal.ts';
import type { Arena, ArenaCommand, Rival } from './state.ts';
import { ARENA_KEYS } from './steering.ts';

const LISTED = 5;

function symbolOf({ id }: Rival): string {
  return String(id % 100).padStart(2, '0');
}

function text({ size, items, robots }: Arena): string {
  const rows = new JewelMap(size, items).symbols();
  for (const robot of robots) rows[robot.row]?.splice(robot.col, 1, symbolOf(robot));
  const best = robots.toSorted((a, b) => b.bag.value - a.bag.value).slice(0, LISTED);
  const figures = best.map((robot) => `Robot ${symbolOf(robot)}: ${robot.bag.value}`).join(' | ');
  return [...rows.map((symbols) => symbols.join(' ')), figures].join('\n');
}

/** An arena in a terminal, with each robot as its number. */
export const arenaTerminal: TerminalGame<Arena, ArenaCommand> = {
  description: 'many robots on one map',
  text,
  colours: jewelsTerminal.colours,
  keys: ARENA_KEYS,
  help: 'w a s d or arrows: move   g: use',
  outcome: () => undefined,
};
