import { text as readAll } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import {
  applyToBoard,
  GAME_NAMES,
  modelOf,
  type Board,
  type GameCommand,
  type GameName,
} from '../../shared/games/models.ts';
import { decideMove, GAMES, isUnwinnable, openGame } from '../../shared/games/registry.ts';
import { csvLines } from '../../shared/protocol/csv.ts';
import { printable } from '../../shared/printable.ts';
import { randomSeed } from '../services/ids.ts';
import { ConsoleGame, playAtKeyboard } from './console-game.ts';
import { GAME_OPTIONS, integer, parameterOptions, parametersIn, type GameFlags } from './options.ts';
import { readSource } from './source.ts';
import { outcomeOf, picture, print } from './terminal.ts';

const PROGRESS_EVERY_MS = 1000;
const SOURCE = ['[source]', 'a scenario: a file, a URL, or - for standard input'] as const;

async function begin(name: GameName, source: string | undefined, flags: GameFlags): Promise<Board> {
  const { preset, rules, seed } = flags;
  const parameters = parametersIn(flags);
  const opening = openGame(
    name,
    { preset, rules, seed, parameters, scenario: await readSource(source) },
    randomSeed(),
  );
  const { board } = opening;
  for (const { message } of opening.unread) console.error(`Warning: ${printable(message)}`);
  if (
    seed === undefined &&
    opening.seed !== null &&
    (preset === 'random' || modelOf(board).conditions?.(board) || process.stderr.isTTY)
  )
    console.error(`Seed: ${opening.seed}`);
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

/** Runs a game that moves on by itself for some epochs. */
async function simulate(
  name: GameName,
  step: GameCommand,
  source: string | undefined,
  flags: GameFlags & { epochs: number; json?: true; csv?: true },
): Promise<void> {
  let board = await begin(name, source, flags);
  const game = modelOf(board);
  const progress = progressReporter(flags.epochs);
  if (flags.csv) await print(csvLines([game.columns, game.measure(board)]));
  for (let done = 1; done <= flags.epochs; done++) {
    board = applyToBoard(board, decideMove(board, step));
    if (flags.csv) await print(csvLines([game.measure(board)]));
    progress.at(done);
  }
  progress.end();
  if (!flags.csv) console.log(flags.json ? JSON.stringify(board) : picture(board));
}

/** Plays a game that is steered: at the keyboard, or with the keys that are given. */
async function play(
  name: GameName,
  source: string | undefined,
  flags: GameFlags & { keys?: string; json?: true },
): Promise<void> {
  if (flags.keys === undefined && source === '-')
    throw new Error('With the map on standard input, give --keys.');
  const game = new ConsoleGame(await begin(name, source, flags));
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

function gameCommand(name: GameName): Command {
  const { terminal, presets, ruleSets, autoPlay } = GAMES[name];
  const command = new Command(name)
    .description(terminal.description)
    .argument(...SOURCE)
    .addOption(GAME_OPTIONS.preset(Object.keys(presets).join(', ')));
  if (ruleSets.length > 0) command.addOption(GAME_OPTIONS.rules(ruleSets));
  command.addOption(GAME_OPTIONS.seed()).option('--json', 'print only the final state');
  for (const option of parameterOptions(name)) command.addOption(option);
  if (autoPlay.kind === 'solver') {
    return command
      .option('--keys <keys>', `the keys to press, of ${[...terminal.keys.keys()].join(' ')}`)
      .action((source, flags) => play(name, source, flags));
  }
  return command
    .option('--epochs <n>', 'how many epochs to run', integer(0), 0)
    .addOption(new Option('--csv', 'print the history, with a row for each epoch').conflicts('json'))
    .action((source, flags) => simulate(name, autoPlay.command, source, flags));
}

/** `gridroom run`, with a subcommand for each game. */
export function runCommand(): Command {
  const run = new Command('run').description('play or simulate a game without a server');
  for (const name of GAME_NAMES) run.addCommand(gameCommand(name));
  return run;
}
