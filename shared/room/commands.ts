import type { ShowCommand, StartActivity, WorkCommand } from '../activities/models.ts';
import type { GameCommand } from '../games/models.ts';
import type { RenewableRole } from './roles.ts';
import type { Settings } from './state.ts';

/** The seats that the host can remove in one step. `unused` ones have never played, and are offline too. */
export const SEAT_GROUPS = ['unused', 'never-played', 'offline'] as const;

/** A command about one activity means the one on the projector, unless it names another. */
export interface NamesActivity {
  readonly activityId?: string;
}

/** Makes a finished activity open work again: for these seats, for all, or else for all who have no mark. */
export interface Reopen {
  readonly type: 'reopen-activity';
  readonly activityId: string;
  readonly seats?: readonly string[] | 'all';
  /** Without these, the work keeps its title, and stays due when it was. */
  readonly title?: string;
  readonly due?: number | null;
}

/** The commands that every room has, whatever its game. */
export type RoomCommand =
  | { readonly type: 'play'; readonly epochsPerSecond?: number }
  | { readonly type: 'pause' }
  | { readonly type: 'run-ahead'; readonly epochs: number }
  | { readonly type: 'freeze'; readonly frozen: boolean }
  | ({ readonly type: 'configure' } & Partial<Omit<Settings, 'playing' | 'frozen'>>)
  | { readonly type: 'clear'; readonly seat?: string }
  | { readonly type: 'hint' }
  | { readonly type: 'pick-driver'; readonly seat: string }
  | { readonly type: 'rename'; readonly seat?: string; readonly name: string }
  | { readonly type: 'remove' | 'readmit'; readonly seat: string }
  | { readonly type: 'remove-many'; readonly which: (typeof SEAT_GROUPS)[number] }
  | { readonly type: 'merge-seat'; readonly seat: string; readonly into: string }
  | { readonly type: 'renew'; readonly link: RenewableRole }
  | { readonly type: 'extend' }
  | StartActivity
  | { readonly type: 'show-activity'; readonly activityId: string }
  | Reopen
  | { readonly type: 'count-activity'; readonly activityId: string; readonly counts: boolean }
  | { readonly type: 'go-to-step'; readonly step: number; readonly keepResults?: boolean }
  | (NamesActivity &
      (
        | { readonly type: 'finish-activity' | 'cancel-activity' | 'dismiss-activity' }
        | { readonly type: 'add-time'; readonly seconds: number | null }
        | { readonly type: 'spotlight'; readonly seat: string | null; readonly replay?: boolean }
      ));

/** The commands that bring back an earlier board. */
export type RewindCommand =
  | { readonly type: 'rewind'; readonly to: number }
  | { readonly type: 'reset'; readonly keepObstacles?: boolean }
  | { readonly type: 'undo' };

/** Anything that can be sent to a room. */
export type Command =
  GameCommand | RoomCommand | RewindCommand | ((WorkCommand | ShowCommand) & NamesActivity);

/** Whether a command brings back an earlier board. */
export function isRewindCommand(command: Command): command is RewindCommand {
  return command.type === 'rewind' || command.type === 'reset' || command.type === 'undo';
}
