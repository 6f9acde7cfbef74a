import { once } from 'node:events';
import { Command } from 'commander';
import type { Connection } from '../../client/sdk/connection.ts';
import { modelOf, type Board } from '../../shared/games/models.ts';
import { terminalOf } from '../../shared/games/registry.ts';
import { contains, type Cell } from '../../shared/grid.ts';
import { messageOf } from '../../shared/refusal.ts';
import type { Command as RoomCommand } from '../../shared/room/commands.ts';
import { printable } from '../../shared/printable.ts';
import { helpFor, outcomeOf, picture, Terminal } from './terminal.ts';

const CURSOR_STEPS: Readonly<Record<string, Cell>> = {
  w: { row: -1, col: 0 },
  a: { row: 0, col: -1 },
  s: { row: 1, col: 0 },
  d: { row: 0, col: 1 },
};
const ACTIVITY_HELP = 'Your own board.   u: undo   r: start again';

/** A live room in a terminal. */
class TerminalRoom {
  #cursor: Cell = { row: 0, col: 0 };
  #notice = '';
  #drawn = '';
  /** Piped keys come all at once, and each has to see what the one before it did. */
  #pressing = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly terminal: Terminal,
  ) {
    connection.updated.listen(() => this.#draw());
    connection.onStatus(() => connection.status === 'closed' && terminal.emit('quit'));
    let hasHadKeys = false;
    terminal.on('key', (key) => {
      hasHadKeys = true;
      this.#pressing = this.#pressing.then(() => this.#press(key));
    });
    // Keys from a pipe are a script, which ends with them. With none, we stay to watch.
    terminal.on('inputEnded', () => hasHadKeys && terminal.emit('quit'));
    this.#draw();
  }

  /** Resolves when the user has quit and their keys have had their answers. */
  async finished(): Promise<void> {
    await once(this.terminal, 'quit');
    await this.#pressing;
  }

  get #board(): Board {
    return (this.connection.ownBoard ?? this.connection).state;
  }

  get #canWrite(): boolean {
    return this.connection.role === 'host' || this.connection.role === 'play';
  }

  #commandFor(key: string): RoomCommand | undefined {
    const board = this.#board;
    const { ownBoard, room } = this.connection;
    const terminal = terminalOf(board);
    const command = terminal.keys.get(key);
    if (key === 'u') return { type: 'undo' };
    if (key === 'p')
      return { type: (ownBoard ? ownBoard.own.epochsPerSecond : room.settings.playing) ? 'pause' : 'play' };
    if (command) return command;
    if (key === 'r' && ownBoard) return { type: 'reset' };
    if (key === ' ') return terminal.atCursor?.(board, this.#cursor);

    const { row = 0, col = 0 } = CURSOR_STEPS[key] ?? {};
    const next = { row: this.#cursor.row + row, col: this.#cursor.col + col };
    if (contains(modelOf(board).size(board), next)) this.#cursor = next;
    return undefined;
  }

  async #press(key: string): Promise<void> {
    const command = this.#commandFor(key);
    this.#notice = '';
    try {
      if (command) await (this.connection.ownBoard ?? this.connection).send(command);
    } catch (error) {
      if (this.terminal.isFullScreen) this.#notice = printable(messageOf(error));
      else console.error(printable(messageOf(error)));
    }
    this.#draw();
  }

  #draw(): void {
    const { access, room, status, ownBoard, seat, role } = this.connection;
    const board = this.#board;
    const name = access.names[seat ?? ''] ?? room.seats.find(({ id }) => id === seat)?.alias;
    const who = name ? `You are ${name}` : role === 'host' ? 'Hosting' : 'Watching';
    const heading = [access.title, who, status === 'stale' && 'No connection: this picture is stale'];
    const lines = picture(board).split('\n');
    const help = [];
    if (this.terminal.isFullScreen) {
      if (this.#canWrite && terminalOf(board).atCursor) {
        // Marks the cursor's row and column from outside, so that it shows without colour too.
        lines[this.#cursor.row] += ' <';
        lines.splice(-1, 0, `${' '.repeat(this.#cursor.col)}^ (${this.#cursor.row}, ${this.#cursor.col})`);
      }
      help.push(this.#notice, this.#canWrite ? helpFor(board) : 'q: quit');
      if (ownBoard) help.push(ACTIVITY_HELP);
    }
    const text = [
      printable(heading.filter(Boolean).join(' | ')),
      ...lines,
      ...outcomeOf(board),
      ...help,
    ].join('\n');
    if (text !== this.#drawn) this.terminal.draw(text);
    this.#drawn = text;
  }
}

async function join(link: string, options: { token?: string }): Promise<void> {
  const connection = await (await import('../../client/sdk/enter.ts')).enter(link, options);
  const terminal = new Terminal();
  await new TerminalRoom(connection, terminal).finished();
  connection.close();
  terminal.close();
  if (connection.error) throw connection.error;
  if (connection.token && terminal.isFullScreen)
    console.log(`To come back to this seat, add --token ${connection.token}`);
}

/** `gridroom join`. */
export function joinCommand(): Command {
  return new Command('join')
    .description('play or watch a live room, as the link allows')
    .argument('<link>', 'any link of a room; put it in quotes')
    .option('--token <token>', 'come back to a seat')
    .action(join);
}
