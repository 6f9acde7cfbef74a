import type { Typed } from '../games/game.ts';
import type { ContestModel, RoundModel, SeatMark, Standing, StartCommand } from './activity.ts';
import { codeModel } from './code/model.ts';
import { guardModel } from './guard/model.ts';
import { predictModel } from './predict/model.ts';
import { raceModel } from './race/model.ts';
import { rescueModel } from './rescue/model.ts';

/** The rule-free half of every activity, in the order in which they are offered. The types below follow from it. */
const MODELS = {
  rescue: rescueModel,
  race: raceModel,
  predict: predictModel,
  guard: guardModel,
  code: codeModel,
};

/** The public name of an activity. */
export type ActivityName = keyof typeof MODELS;

type TypesOf<Model> =
  Model extends ContestModel<infer State, infer Start>
    ? {
        style: 'contest';
        state: State;
        start: Start;
        command: never;
        delta: never;
        outcome: never;
        private: object;
      }
    : Model extends RoundModel<
          infer State,
          infer Start,
          infer Command,
          infer Delta,
          infer Outcome,
          infer Private
        >
      ? {
          style: 'round';
          state: State;
          start: Start;
          command: Command;
          delta: Delta;
          outcome: Outcome;
          private: Private;
        }
      : never;

/** The state, the commands and the entries of an activity. */
export type ActivityTypes<Name extends ActivityName = ActivityName> = TypesOf<(typeof MODELS)[Name]>;

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** Something for the whole class to do. */
export type Activity<Name extends ActivityName = ActivityName> = ActivityTypes<Name>['state'];
/** An activity in which every player has a board of their own. */
export type Contest = Extract<ActivityTypes, { style: 'contest' }>['state'];
/** An activity that is played in the room's own log. */
export type Round = Extract<ActivityTypes, { style: 'round' }>['state'];
/** The command that starts an activity. Whatever it leaves out has a default. */
export type StartActivity<Name extends ActivityName = ActivityName> = ActivityTypes<Name>['start'];
/** A command that a player sends in a round. */
export type RoundCommand = ActivityTypes['command'];
/** An entry that belongs to one kind of round. */
export type RoundDelta = ActivityTypes['delta'];
/** What rounds add to the entry `activity-finished`. */
export type RoundOutcome = Partial<AllOf<ActivityTypes['outcome']>>;
/** What rounds add to a seat's `access`. */
export type PrivateFields = Partial<AllOf<ActivityTypes['private']>>;

/** A model whose own types have been forgotten. Hand it only its own state and entries. */
export type AnyActivityModel =
  | ContestModel<Contest, StartActivity>
  | (Omit<
      RoundModel<Round, StartActivity, RoundCommand, RoundDelta, RoundOutcome, PrivateFields>,
      'commands' | 'entries'
    > &
      Record<'commands' | 'entries', Readonly<Record<string, string>>>);

/** Whether a word names an activity. A room from a later version may run one that we do not know. */
export function isActivityName(name: unknown): name is ActivityName {
  return typeof name === 'string' && Object.hasOwn(MODELS, name);
}

/** The names of all activities. */
export const ACTIVITY_NAMES: readonly ActivityName[] = Object.keys(MODELS).filter(isActivityName);

/** The rule-free half of an activity. */
export function activityModel(name: ActivityName): AnyActivityModel {
  return MODELS[name];
}

/** The model of an activity, if that is a round that we know. */
export function roundModel({ kind }: Activity): Extract<AnyActivityModel, { style: 'round' }> | undefined {
  const model = isActivityName(kind) ? activityModel(kind) : undefined;
  return model?.style === 'round' ? model : undefined;
}

/** Whether an activity gives players their own boards. */
export function isContest(activity: Activity | null | undefined): activity is Contest {
  return isActivityName(activity?.kind) && MODELS[activity.kind].style === 'contest';
}

/** Whether an activity is played in the room's own log. */
export function isRound(activity: Activity | null | undefined): activity is Round {
  return isActivityName(activity?.kind) && MODELS[activity.kind].style === 'round';
}

function typesInRounds(list: 'commands' | 'entries'): ReadonlyMap<string, string> {
  const models = ACTIVITY_NAMES.map(activityModel);
  return new Map(models.flatMap((model) => (model.style === 'round' ? Object.entries(model[list]) : [])));
}

const ROUND_COMMANDS = typesInRounds('commands');
const ROUND_ENTRIES = typesInRounds('entries');

/** Whether a command belongs to some round. */
export function isRoundCommand(command: Typed): command is RoundCommand {
  return ROUND_COMMANDS.has(command.type);
}

/** Whether a command of a round is the host's to send. */
export function isHostsRoundCommand({ type }: Typed): boolean {
  return ROUND_COMMANDS.get(type) === 'host';
}

/** Whether a command of a round is a player's to send. */
export function isPlayersRoundCommand({ type }: Typed): boolean {
  return ROUND_COMMANDS.get(type) === 'player';
}

/** Whether an entry belongs to some round. */
export function isRoundDelta(delta: Typed): delta is RoundDelta {
  return ROUND_ENTRIES.has(delta.type);
}

/** Whether an entry of a round comes with a change to what someone is told in private. */
export function changesRoundSecrets({ type }: Typed): boolean {
  return ROUND_ENTRIES.get(type) === 'changes-secrets';
}

/** Puts the best first, and last those who took no part. Equals share a rank and keep their order. */
export function rank(name: ActivityName, marks: readonly SeatMark[]): Standing[] {
  const model = activityModel(name);
  const compare = (a: SeatMark, b: SeatMark): number =>
    Number(a.tookPart === false) - Number(b.tookPart === false) || model.compare(a, b);
  const standings: Standing[] = [];
  for (const mark of marks.toSorted(compare)) {
    const above = standings.at(-1);
    const isTied = above && compare(above, mark) === 0;
    standings.push({ ...mark, rank: isTied ? above.rank : standings.length + 1 });
  }
  return standings;
}

/** Whether a command that a room has kept is one for an activity that we know. The server checks its settings. */
export function isStartActivity(command: StartCommand): command is StartActivity {
  return isActivityName(command.activity);
}
