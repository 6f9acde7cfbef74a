import { indexOf, sameCell } from '../../grid.ts';
import type { TerminalGame } from '../game.ts';
import { population, type Ocean, type OceanCommand } from './state.ts';

function text(ocean: Ocean): string {
  const cells = Array.from({ length: ocean.rows * ocean.cols }, () => '.');
  for (const obstacle of ocean.obstacles) cells[indexOf(ocean, obstacle)] = '#';
  for (const animal of ocean.animals) cells[indexOf(ocean, animal)] = animal.kind === 'orca' ? 'O' : 's';
  const lines = Array.from({ length: ocean.rows }, (_, row) =>
    cells.slice(row * ocean.cols, (row + 1) * ocean.cols).join(''),
  );
  const counts = `Orcas ${population(ocean, 'orca')} | Sea lions ${population(ocean, 'sea-lion')}`;
  return [...lines, `Epoch ${ocean.epoch} | ${counts} | Obstacles ${ocean.obstacles.length}`].join('\n');
}

/** The ocean with one character for each cell. */
export const oceanTerminal: TerminalGame<Ocean, OceanCommand> = {
  description: 'simulate an ocean and print it',
  text,
  colours: { O: 'bold', s: 'yellow', '#': 'red', '.': 'dim' },
  keys: new Map([['n', { type: 'step' }]]),
  atCursor: ({ obstacles }, cell) => ({
    type: 'obstacle',
    ...cell,
    present: !obstacles.some((obstacle) => sameCell(obstacle, cell)),
  }),
  help: 'w a s d or arrows: cursor   space: obstacle   n: next epoch   p: play or pause',
  outcome: () => undefined,
};
