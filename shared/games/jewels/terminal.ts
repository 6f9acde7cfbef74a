import type { TerminalGame } from '../game.ts';
import { JewelMap } from './map.ts';
import { ROBOT_SYMBOL } from './robot.ts';
import { KEYS, type Jewels, type JewelsCommand } from './state.ts';

function text(game: Jewels): string {
  const rows = new JewelMap(game.size, game.items)
    .symbols()
    .map((symbols, row) => (row === game.robot.row ? symbols.with(game.robot.col, ROBOT_SYMBOL) : symbols));
  const status = [
    ...(game.energy === null ? [] : [`Level ${game.level}`, `Energy ${game.energy}`]),
    `Bag total items: ${game.bag.count}`,
    `Bag total value: ${game.bag.value}`,
  ];
  return [...rows.map((symbols) => symbols.join(' ')), status.join(' | ')].join('\n');
}

const OUTCOMES = {
  playing: undefined,
  won: 'You won: every jewel is in the bag.',
  lost: 'Game over: the robot is out of energy.',
};

/** Jewel Collector as the original console game shows it. */
export const jewelsTerminal: TerminalGame<Jewels, JewelsCommand> = {
  description: 'play Jewel Collector: at the keyboard, or with the keys given',
  text,
  colours: {
    ME: 'inverse',
    JR: 'red',
    JG: 'green',
    JB: 'blueBright',
    $$: 'yellow',
    '##': 'cyan',
    '!!': 'magenta',
    '--': 'dim',
  },
  keys: KEYS,
  help: 'w a s d or arrows: move   g: use   r: retry',
  outcome: ({ status }) => OUTCOMES[status],
};
