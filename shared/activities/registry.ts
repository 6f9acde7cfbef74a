import type { ZodType } from 'zod';
import type { Board } from '../games/models.ts';
import type { ContestRules, Participation, Prepared, RoundRules } from './activity.ts';
import { codeRules } from './code/rules.ts';
import { guardRules } from './guard/rules.ts';
import type {
  Activity,
  ActivityName,
  ActivityTypes,
  Contest,
  Round,
  RoundCommand,
  RoundDelta,
  RoundOutcome,
  StartActivity,
} from './models.ts';
import { predictRules } from './predict/rules.ts';
import { raceRules } from './race/rules.ts';
import { rescueRules } from './rescue/rules.ts';

type RulesFor<Types extends ActivityTypes> = Types['style'] extends 'contest'
  ? ContestRules<Types['state'], Types['start'], Board>
  : RoundRules<Types['state'], Types['start'], Board, Types['command'], Types['delta'], Types['outcome']>;

const REGISTRY: { [Name in ActivityName]: RulesFor<ActivityTypes<Name>> } = {
  rescue: rescueRules,
  race: raceRules,
  predict: predictRules,
  guard: guardRules,
  code: codeRules,
};

/** The rules of a contest whose own types have been forgotten. */
export type AnyContestRules = ContestRules<Activity, StartActivity, Board>;

/** The rules of a round whose own types have been forgotten. */
export interface AnyRoundRules extends Omit<
  RoundRules<Activity, StartActivity, Board, RoundCommand, RoundDelta, RoundOutcome>,
  'commandSchemas'
> {
  readonly commandSchemas: Readonly<Record<string, ZodType<RoundCommand>>>;
}

/** The rules of every activity. Hand each only its own state and commands, and boards of its own game. */
export const ACTIVITIES: Readonly<Record<ActivityName, AnyContestRules | AnyRoundRules>> = REGISTRY;

/** The rules of a contest. */
export function contestRules({ kind }: Contest): AnyContestRules {
  const rules = ACTIVITIES[kind];
  if ('mark' in rules) return rules;
  throw new Error(`"${kind}" is not a contest.`);
}

/** The rules of a round. */
export function roundRules({ kind }: Round): AnyRoundRules {
  const rules = ACTIVITIES[kind];
  if ('conclude' in rules) return rules;
  throw new Error(`"${kind}" is not a round.`);
}

/** Works out the activity that a command asks for. */
export function prepareActivity(
  board: Board,
  command: StartActivity,
  randomSeed: number,
  online: readonly string[],
): Prepared<Activity> {
  return ACTIVITIES[command.activity].prepare(board, command, randomSeed, online);
}

/** Does the slow part of a round's command. */
export function roundWork(name: ActivityName, task: string, randomSeed: number): string {
  const rules = ACTIVITIES[name];
  if ('conclude' in rules && rules.work) return rules.work(task, randomSeed);
  throw new Error(`"${name}" has no slow work.`);
}

/** What a seat has done in a round. */
export function participationIn(round: Round, seat: string): Participation {
  return roundRules(round).participation?.(round, seat) ?? { tookPart: true, attempts: 1 };
}
