import { EventEmitter, once } from 'node:events';
import { KEYS } from '../../shared/games/jewels/keys.ts';
import { applyToBoard, type Board } from '../../shared/games/models.ts';
import { GAMES } from '../../shared/games/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import { printable } from '../printable.ts';
import { picture, Terminal } from './terminal.ts';

/** The keys of Jewel Collector, in words. */
export const JEWELS_HELP = 'w a s d or arrows: move   g: use   r: retry   q: quit';

/** What there is to say about a game that has ended. */
export function outcomeOf(board: Board): string[] {
  if (board.game !== 'jewels' || board.status === 'playing') return [];
  return [
    board.status === 'won' ? 'You won: every jewel is in the bag.' : 'Game over: the robot is out of energy.',
  ];
}

/** Jewel Collector without a server. Each key press, refused ones too, leads to one `redraw`. */
export class ConsoleGame extends EventEmitter<{ redraw: [board: Board, refusal?: string] }> {
  constructor(public board: Board) {
    super();
  }

  press(key: string): void {
    try {
      const command = KEYS.get(key.toLowerCase());
      if (!command)
        throw new Refusal('bad-command', `"${printable(key)}" is not one of the keys w, a, s, d, g and r.`);
      this.board = applyToBoard(this.board, GAMES.jewels.decide(this.board, command, {}));
      this.emit('redraw', this.board);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.emit('redraw', this.board, `${error.message} (${error.code})`);
    }
  }
}

/** Plays at the keyboard until the player quits. */
export async function playAtKeyboard(game: ConsoleGame): Promise<void> {
  const terminal = new Terminal();
  const draw = (board: Board, refusal = ''): void =>
    terminal.draw([picture(board), ...outcomeOf(board), refusal, JEWELS_HELP].join('\n'));
  game.on('redraw', draw);
  terminal.on('key', (key) => game.press(key)).on('inputEnded', () => terminal.emit('quit'));
  draw(game.board);
  await once(terminal, 'quit');
  terminal.close();
}
