import { z } from 'zod';
import type { Board } from '../../games/models.ts';
import { Refusal } from '../../refusal.ts';
import { commandSchema, WORD } from '../../schema.ts';
import type { SlowWork } from '../../slow-work.ts';
import type { Activity, WithWork } from '../activity.ts';
import { OPEN_WORK, startSchema } from '../start-schema.ts';
import type { Prepared, StartCommand } from '../state.ts';
import { BLOCK_CHALLENGES, CHALLENGE_NAMES } from './built-in.ts';
import { judge, judgeRoutes, runFinale } from './judge.ts';
import { sourceOf, versionOf } from './maps.ts';
import {
  codeModel,
  LANGUAGES,
  type Code,
  type CodeScore,
  type CodeTile,
  type CodeTypes,
  type Showing,
  type StartCode,
} from './model.ts';
import { CHALLENGE_LIST, ownIn, prepareOwn, problemOfRound, warningsOfRound } from './own-challenges.ts';
import { FINALE_ROUTES, LOOSE, PROGRAM, ROUTES, SOURCE } from './program-schema.ts';
import { earnedIn } from './progress.ts';
import { isPython } from './round-challenge.ts';
import { applyWork, checkChallenge, decideWork, inherit, inRound } from './work.ts';

function prepare(_board: Board, start: StartCode, randomSeed: number): Prepared<Code> {
  const { language = 'blocks', seed = randomSeed } = start;
  const listed = start.challenges ?? (language === 'blocks' ? BLOCK_CHALLENGES : CHALLENGE_NAMES);
  const challenges = [...new Set(listed.map((item) => (typeof item === 'string' ? item : item.id)))];
  return { kind: 'code', seed, language, challenges, ...prepareOwn(start), showing: null };
}

function hasOwnChallenges(start: StartCommand & Pick<StartCode, 'challenges'>): boolean {
  return !!start.challenges?.some((item) => typeof item !== 'string');
}

function showing(
  state: Code,
  command: CodeTypes['showCommand'],
  { seats, work }: WithWork<CodeTypes>,
  slow: SlowWork,
): Showing | null {
  const { challenge } = command;
  checkChallenge(state, challenge);
  if (command.type === 'show-program') {
    const { seat } = command;
    if (seat === null) return null;
    if (!seats.includes(seat)) throw new Refusal('no-such-seat', `There is no seat "${seat}" in this round.`);
    return {
      seat,
      challenge: challenge ?? work.get(seat)?.progress?.on ?? state.challenges[0] ?? '',
    };
  }
  if (!challenge) return null;
  const solutions = seats.map((seat) => [seat, work.get(seat)?.solutions[challenge]] as const);
  const entries = {
    challenge: sourceOf(state, challenge),
    roundSeed: state.seed,
    lastSeed: state.showing && 'seed' in state.showing ? state.showing.seed : undefined,
    programs: solutions.flatMap(([seat, solution]) =>
      solution?.program.length && !isPython(state, challenge, solution)
        ? [[seat, solution.program] as const]
        : [],
    ),
    // Python that was last run before a teacher changed the maps has no routes on these.
    routes: solutions.flatMap(([seat, solution]) =>
      solution?.finale &&
      solution.version === versionOf(state, challenge) &&
      isPython(state, challenge, solution)
        ? [[seat, solution.finale] as const]
        : [],
    ),
  };
  return { challenge, ...slow.computeOnce(runFinale, entries, slow.seed) };
}

/** Code: every student programs the robot, and a worker judges each program: blocks by running them, and Python by its routes. */
export const code: Activity<CodeTypes> = {
  ...codeModel,
  startSchema: startSchema('code', {
    ...OPEN_WORK,
    language: z.enum(LANGUAGES).optional(),
    challenges: CHALLENGE_LIST.optional(),
    seed: z.int().optional(),
  }).superRefine((start, context) => {
    const problem = context.issues.length === 0 && problemOfRound(start);
    if (problem) context.addIssue(problem);
  }),
  seconds: null,
  prepare,
  isQuickToPrepare: (start) => !hasOwnChallenges(start),
  checkInFull: ownIn,
  warnings: warningsOfRound,
  privateFields: {
    hiddenMaps: () => undefined,
    startedWith: (start) => (start && hasOwnChallenges(start) ? undefined : start),
  },
  score: (state, seat, { work }) => earnedIn(state, work.get(seat)),
  columns: { blocks: ({ blocks }: CodeScore) => blocks ?? null },
  finish: () => ({ outcome: { showing: null } }),
  own: {
    commands: {
      program: commandSchema('program', {
        challenge: WORD,
        program: PROGRAM.optional(),
        loose: LOOSE.optional(),
        source: SOURCE.optional(),
        language: z.enum(['blocks', 'python']).optional(),
        routes: ROUTES.optional(),
        finaleRoutes: FINALE_ROUTES.optional(),
        draft: z.boolean().optional(),
      }).refine(
        ({ program, source }) => program !== undefined || source !== undefined,
        'program: give the blocks, or the Python as "source"',
      ),
      'open-challenge': commandSchema('open-challenge', { challenge: WORD }),
    },
    begin: () => ({ progress: null, solutions: {}, writtenAt: {}, solvedBefore: {}, sealed: false }),
    inherit,
    decide: decideWork,
    apply: applyWork,
    jobs: [judge, judgeRoutes, runFinale],
    tile(_state, { progress }, isForHost): CodeTile {
      if (!progress) return {};
      const on = { challenge: progress.on, isSolved: !!progress.solved[progress.on] };
      return isForHost ? { on, progress } : { on };
    },
    access: (state, { solutions, progress, unlocked }) => ({
      ...(progress && { progress }),
      ...(unlocked && { hiddenMaps: Object.fromEntries(unlocked.map((id) => [id, state.hiddenMaps?.[id]])) }),
      work: Object.fromEntries(state.challenges.map((id) => [id, inRound(state, id, solutions[id])])),
    }),
    show: {
      commands: {
        'show-program': commandSchema('show-program', {
          seat: WORD.nullable(),
          challenge: WORD.optional(),
        }),
        finale: commandSchema('finale', { challenge: WORD.nullable() }),
      },
      decide: (...given) => ({ type: 'showing', showing: showing(...given) }),
      isFinale: ({ showing: shown }) => !!shown && 'runs' in shown,
      access(state, workOf) {
        const { showing: shown } = state;
        const solution =
          shown &&
          'seat' in shown &&
          inRound(state, shown.challenge, workOf(shown.seat)?.solutions[shown.challenge]);
        if (!solution) return {};
        // The projector is sent only what it shows: not the loose blocks, and not the other language.
        const { program, source = '', failure } = solution;
        const shownWork = isPython(state, shown.challenge, solution)
          ? { program: [], source, language: 'python' }
          : { program };
        return { shownWork: { ...shownWork, failure } };
      },
    },
  },
};
