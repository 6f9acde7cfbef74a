import { text as readAll } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import { JEWELS_PRESETS } from '../../shared/games/jewels/presets.ts';
import { applyToBoard, type Board, type GameName } from '../../shared/games/models.ts';
import { OCEAN_PRESETS } from '../../shared/games/ocean/presets.ts';
import { GAMES, isUnwinnable } from '../../shared/games/registry.ts';
import { csvLines } from '../csv.ts';
import { luck } from '../luck.ts';
import { ConsoleGame, outcomeOf, playAtKeyboard } from './console-game.ts';
import { GAME_OPTIONS, integer, type GameFlags } from './options.ts';
import { readSource } from './source.ts';
import { picture, print } from './terminal.ts';

const PROGRESS_EVERY_MS = 1000;
const SOURCE = ['[source]', 'a scenario: a file, a URL, or - for standard input'] as const;

async function begin(
  name: GameName,
  source: string | undefined,
  { preset, rules, seed }: GameFlags,
): Promise<Board> {
  const board = GAMES[name].start({ preset, rules, seed, scenario: await readSource(source) }, luck());
  if (isUnwinnable(board)) console.error('Warning: no winning route was found on this map.');
  return board;
}

/** Reports a long run on standard error: in place on a terminal, and otherwise a line now and then. */
function progressReporter(total: number): { at(done: number): void; end(): void } {
  const isInPlace = process.stderr.isTTY;
  let reportedAt = performance.now();
  let hasReported = false;
  return {
    at(done) {
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = performance.now();
      hasReported = true;
      process.stderr.write(
        `Epoch ${done} of ${total} (${Math.floor((100 * done) / total)}%)${isInPlace ? '\r' : '\n'}`,
      );
    },
    end() {
      if (hasReported && isInPlace) process.stderr.clearLine(0);
    },
  };
}

async function runOcean(
  source: string | undefined,
  flags: GameFlags & { epochs: number; json?: true; csv?: true },
): Promise<void> {
  const { ocean } = GAMES;
  let board = await begin('ocean', source, flags);
  const progress = progressReporter(flags.epochs);
  if (flags.csv) await print(csvLines([ocean.columns, ocean.measure(board)]));
  for (let done = 1; done <= flags.epochs; done++) {
    board = applyToBoard(board, ocean.decide(board, { type: 'step' }, {}));
    if (flags.csv) await print(csvLines([ocean.measure(board)]));
    progress.at(done);
  }
  progress.end();
  if (!flags.csv) console.log(flags.json ? JSON.stringify(board) : picture(board));
}

async function runJewels(
  source: string | undefined,
  flags: GameFlags & { keys?: string; json?: true },
): Promise<void> {
  if (flags.keys === undefined && source === '-')
    throw new Error('With the map on standard input, give --keys.');
  const game = new ConsoleGame(await begin('jewels', source, flags));
  if (flags.keys === undefined && process.stdin.isTTY && !flags.json) return playAtKeyboard(game);

  const keys =
    (flags.keys ?? (process.stdin.isTTY ? '' : await readAll(process.stdin))).match(/[^\s,]/gu) ?? [];
  let pressed = 0;
  const show = (board: Board, refusal?: string): void => {
    if (refusal) console.error(`Key ${pressed} was refused: ${refusal}`);
    if (!flags.json) console.log([picture(board), ...outcomeOf(board), ''].join('\n'));
  };
  game.on('redraw', show);
  if (keys.length === 0) show(game.board);
  for (const key of keys) {
    pressed++;
    game.press(key);
  }
  if (flags.json) console.log(JSON.stringify(game.board));
}

/** `gridroom run`. */
export function runCommand(): Command {
  const run = new Command('run').description('play or simulate a game without a server');
  run
    .command('ocean')
    .description('simulate an ocean and print it')
    .argument(...SOURCE)
    .addOption(GAME_OPTIONS.preset(Object.keys(OCEAN_PRESETS).join(', ')))
    .addOption(GAME_OPTIONS.seed())
    .option('--epochs <n>', 'how many epochs to run', integer(0), 0)
    .option('--json', 'print only the final state')
    .addOption(new Option('--csv', 'print the populations by epoch').conflicts('json'))
    .action(runOcean);
  run
    .command('jewels')
    .description('play Jewel Collector: at the keyboard, or with the keys given')
    .argument(...SOURCE)
    .addOption(GAME_OPTIONS.preset(Object.keys(JEWELS_PRESETS).join(', ')))
    .addOption(GAME_OPTIONS.rules())
    .addOption(GAME_OPTIONS.seed())
    .option('--keys <keys>', 'the keys to press: w a s d to move, g to use, r to retry')
    .option('--json', 'print only the final state')
    .action(runJewels);
  return run;
}
