import type { ActivityModel } from './activity.ts';
import { codeModel, type CodeAccess, type CodeTile, type CodeTypes } from './code/model.ts';
import { guardModel, type GuardTypes } from './guard/model.ts';
import type { WithPuzzle } from './own-board.ts';
import { predictModel, type Guess, type PredictTypes } from './predict/model.ts';
import { raceModel, type RaceTypes } from './race/model.ts';
import { rescueModel, type RescueTypes } from './rescue/model.ts';
import type { StartCommand } from './state.ts';
import { arenaRoundModel, type ArenaTypes } from './arena/model.ts';

/** The types of each kind of activity. */
export interface TypesByActivity {
  rescue: RescueTypes;
  arena: ArenaTypes;
  race: RaceTypes;
  predict: PredictTypes;
  guard: GuardTypes;
  code: CodeTypes;
}

/** The public name of an activity. */
export type ActivityName = keyof TypesByActivity;
/** An activity as its room has it. */
export type ActivityState<Name extends ActivityName = ActivityName> = TypesByActivity[Name]['state'];
/** One in which every player has their own copy of a puzzle. */
export type PuzzleActivity = Extract<ActivityState, WithPuzzle>;
/** The command that starts an activity. Whatever it leaves out has a default. */
export type StartActivity<Name extends ActivityName = ActivityName> = TypesByActivity[Name]['start'];
/** An entry of the room's log that belongs to one kind of activity. */
export type KindsEntry = TypesByActivity[ActivityName]['entry'];
/** One seat's own work in an activity. */
export type Work<Name extends ActivityName = ActivityName> = TypesByActivity[Name]['work'];
/** A command that changes a seat's own work. */
export type WorkCommand = TypesByActivity[ActivityName]['command'];
/** An entry of a seat's own log. */
export type WorkEntry =
  | TypesByActivity[ActivityName]['workEntry']
  | { readonly type: 'opened'; readonly work?: Work }
  | { readonly type: 'sealed' | 'reopened'; readonly makeUp?: number }
  | { readonly type: 'late' };
/** A command by which the host shows work on the projector. */
export type ShowCommand = TypesByActivity[ActivityName]['showCommand'];

/** What activities add to an `access`. */
export interface WorkAccess extends CodeAccess {
  readonly guess?: Guess;
}

/** What they add to a tile of the wall. */
export type OnTile = CodeTile;

/** The rule-free half of every activity, in the order in which they are offered. */
const MODELS: { [Name in ActivityName]: ActivityModel<TypesByActivity[Name]> } = {
  rescue: rescueModel,
  arena: arenaRoundModel,
  race: raceModel,
  predict: predictModel,
  guard: guardModel,
  code: codeModel,
};

/** Whether a word from outside names an activity. */
export function isActivityName(name: unknown): name is ActivityName {
  return typeof name === 'string' && Object.hasOwn(MODELS, name);
}

/** The names of all activities. */
export const ACTIVITY_NAMES: readonly ActivityName[] = Object.keys(MODELS).filter(isActivityName);

/** The rule-free half of an activity. */
export function activityModel<Name extends ActivityName>(name: Name): ActivityModel<TypesByActivity[Name]> {
  return MODELS[name];
}

/** Whether a command that a room has kept is one for an activity that we know. The server checks its settings. */
export function isStartActivity(command: StartCommand): command is StartActivity {
  return isActivityName(command.activity);
}
