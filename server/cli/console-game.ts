import { EventEmitter, once } from 'node:events';
import { applyToBoard, type Board } from '../../shared/games/models.ts';
import { decideMove, terminalOf } from '../../shared/games/registry.ts';
import { Refusal } from '../../shared/refusal.ts';
import { printable } from '../../shared/printable.ts';
import { helpFor, outcomeOf, picture, Terminal } from './terminal.ts';

/** A game without a server. Each key press, refused ones too, leads to one `redraw`. */
export class ConsoleGame extends EventEmitter<{ redraw: [board: Board, refusal?: string] }> {
  constructor(public board: Board) {
    super();
  }

  press(key: string): void {
    try {
      const { keys } = terminalOf(this.board);
      const command = keys.get(key.toLowerCase());
      if (!command) {
        const known = new Intl.ListFormat('en-GB').format(keys.keys());
        throw new Refusal('bad-command', `"${printable(key)}" is not one of the keys ${known}.`);
      }
      this.board = applyToBoard(this.board, decideMove(this.board, command));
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
    terminal.draw([picture(board), ...outcomeOf(board), refusal, helpFor(board)].join('\n'));
  game.on('redraw', draw);
  terminal.on('key', (key) => game.press(key)).on('inputEnded', () => terminal.emit('quit'));
  draw(game.board);
  await once(terminal, 'quit');
  terminal.close();
}
