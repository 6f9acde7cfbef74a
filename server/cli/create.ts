import { Argument, Command, Option } from 'commander';
import { requestJson } from '../../client/sdk/http.ts';
import { GAME_NAMES } from '../../shared/games/models.ts';
import { GAMES } from '../../shared/games/registry.ts';
import type { NewRoom } from '../../shared/protocol/api.ts';
import { MODES } from '../../shared/room/state.ts';
import { printable } from '../../shared/printable.ts';
import { address, GAME_OPTIONS, parameterOptions, parametersIn, setting, type GameFlags } from './options.ts';
import { readSource } from './source.ts';

interface CreateFlags extends GameFlags {
  readonly server: string;
  readonly title?: string;
  readonly mode?: string;
  readonly operatorKey?: string;
  readonly json?: true;
}

async function create(game: string, source: string | undefined, flags: CreateFlags): Promise<void> {
  const { server, operatorKey, json, preset, rules, seed, title, mode } = flags;
  const body = {
    game,
    preset,
    rules,
    seed,
    title,
    mode,
    parameters: parametersIn(flags),
    scenario: await readSource(source),
  };
  const room = await requestJson<NewRoom>(server, 'rooms', { key: operatorKey, body });
  for (const { message } of room.warnings) console.error(`Warning: ${printable(message)}`);
  if (json) return console.log(JSON.stringify(room));
  for (const [label, value] of Object.entries({ ...room.links, code: room.code })) {
    console.log(`${label.padEnd(6)}  ${printable(value)}`);
  }
}

/** `gridroom create`. */
export function createCommand(): Command {
  const command = new Command('create')
    .description('make a room on a server and print its links')
    .addArgument(new Argument('<game>').choices(GAME_NAMES))
    .argument('[source]', 'a scenario: a file, a URL, or - for standard input')
    .addOption(setting('--server <url>', "the server's address").argParser(address).makeOptionMandatory())
    .addOption(GAME_OPTIONS.preset('as for "run"'))
    .addOption(GAME_OPTIONS.rules(Object.values(GAMES).flatMap(({ ruleSets }) => ruleSets)))
    .addOption(GAME_OPTIONS.seed())
    .option('--title <title>', "the room's title")
    .addOption(
      new Option('--mode <mode>', 'what players may do, or a screen that runs itself').choices(
        Object.keys(MODES),
      ),
    )
    .addOption(setting('--operator-key <key>', 'if the server asks for one'))
    .option('--json', "print the server's answer")
    .action(create);
  for (const option of GAME_NAMES.flatMap(parameterOptions)) command.addOption(option);
  return command;
}
