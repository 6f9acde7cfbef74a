import { z } from 'zod';
import type { Board } from '../../games/models.ts';
import { Refusal } from '../../refusal.ts';
import { commandSchema, WORD } from '../../schema.ts';
import type { SlowWork } from '../../slow-work.ts';
import type { Activity, WithWork, WorkContext } from '../activity.ts';
import { OPEN_WORK, startSchema } from '../start-schema.ts';
import type { Prepared } from '../state.ts';
import { judge, runFinale } from './judge.ts';
import {
  CHALLENGE_NAMES,
  codeModel,
  type ChallengeName,
  type Code,
  type CodeScore,
  type CodeTile,
  type CodeTypes,
  type CodeWork,
  type Showing,
  type StartCode,
} from './model.ts';
import { LOOSE, PROGRAM } from './program-schema.ts';
import { countBlocks } from './program.ts';
import { earnedIn, judged, leastOf, progressOn } from './progress.ts';

const CHALLENGE = z.enum(CHALLENGE_NAMES);
/** A list may repeat a name, so it may be longer than the list of all challenges. */
const LONGEST_LIST = 100;
const CHALLENGE_LIST = z
  .custom((list) => !Array.isArray(list) || list.length <= LONGEST_LIST, `may list ${LONGEST_LIST} at most`)
  .pipe(z.array(CHALLENGE).min(1));

function prepare(_board: Board, { challenges, seed }: StartCode, randomSeed: number): Prepared<Code> {
  const chosen = challenges ? [...new Set(challenges)] : CHALLENGE_NAMES;
  return { kind: 'code', seed: seed ?? randomSeed, challenges: chosen, showing: null };
}

function checkChallenge({ challenges }: Code, challenge: ChallengeName | null | undefined): void {
  if (challenge && !challenges.includes(challenge))
    throw new Refusal('bad-command', `challenge: this round has only ${challenges.join(', ')}.`);
}

function decideWork(
  state: Code,
  work: CodeWork,
  command: CodeTypes['command'],
  { now, slow }: WorkContext<CodeWork>,
): CodeTypes['workEntry'][] {
  const { challenge } = command;
  checkChallenge(state, challenge);
  const arrived = progressOn(state, work, challenge, now);
  if (command.type === 'open-challenge') return [{ type: 'progress', progress: arrived }];

  const { program, loose, draft } = command;
  const last = work.solutions[challenge];
  const failure = draft
    ? last?.failure
    : slow.computeOnce(judge, { challenge, program, roundSeed: state.seed });
  const solution = { program, ...(loose && { loose }), ...(failure !== undefined && { failure }) };
  const isNew = JSON.stringify(solution) !== JSON.stringify(last);
  const progress = draft
    ? (work.progress ?? arrived)
    : judged(arrived, failure ? undefined : countBlocks(program));
  const isSolvedNow = !arrived.solved[challenge] && !!progress.solved[challenge];
  return [
    ...(isNew ? [{ type: 'solution' as const, challenge, solution, at: now }] : []),
    ...(progress === work.progress
      ? []
      : [{ type: 'progress' as const, progress, ...(isSolvedNow && { solvedAt: now }) }]),
  ];
}

function applyWork(_state: Code, work: CodeWork, entry: CodeTypes['workEntry']): CodeWork {
  if (entry.type === 'progress') {
    const { progress, solvedAt } = entry;
    const isFirst = solvedAt !== undefined && !work.solvedBefore[progress.on];
    return { ...work, progress, ...(isFirst && { solvedAt: { ...work.solvedAt, [progress.on]: solvedAt } }) };
  }
  const { challenge, solution, at } = entry;
  return {
    ...work,
    solutions: { ...work.solutions, [challenge]: solution },
    writtenAt: { ...work.writtenAt, [challenge]: at },
  };
}

/**
 * A student begins each round with their latest program for every challenge, and with all that they have solved. A seat
 * that has been merged into theirs brings only its programs, so that undoing the merge takes back every mark.
 */
function inherit(work: CodeWork, earlier: readonly CodeWork[], merged: readonly CodeWork[] = []): CodeWork {
  const [solutions, writtenAt] = [{ ...work.solutions }, { ...work.writtenAt }];
  for (const past of [...earlier, ...merged])
    for (const challenge of CHALLENGE_NAMES) {
      const at = past.writtenAt[challenge];
      if (at === undefined || at <= (writtenAt[challenge] ?? -Infinity)) continue;
      [solutions[challenge], writtenAt[challenge]] = [past.solutions[challenge], at];
    }
  const records = earlier.flatMap(({ solvedBefore, progress }) => [solvedBefore, progress?.solved]);
  return {
    ...work,
    solutions,
    writtenAt,
    solvedBefore: leastOf(CHALLENGE_NAMES, work.solvedBefore, ...records),
    solvedAt: leastOf(CHALLENGE_NAMES, ...[work, ...earlier].map(({ solvedAt }) => solvedAt)),
  };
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
      challenge: challenge ?? work.get(seat)?.progress?.on ?? state.challenges[0] ?? CHALLENGE_NAMES[0],
    };
  }
  if (!challenge) return null;
  const programs = seats.flatMap((seat) => {
    const program = work.get(seat)?.solutions[challenge]?.program;
    return program?.length ? [[seat, program] as const] : [];
  });
  return slow.computeOnce(runFinale, { challenge, roundSeed: state.seed, programs }, slow.seed);
}

/** Code: every student programs the robot, and a worker judges each program. */
export const code: Activity<CodeTypes> = {
  ...codeModel,
  startSchema: startSchema('code', {
    ...OPEN_WORK,
    challenges: CHALLENGE_LIST.optional(),
    seed: z.int().optional(),
  }),
  seconds: null,
  prepare,
  isQuickToPrepare: true,
  score: (state, seat, { work }) => earnedIn(state, work.get(seat)),
  columns: { blocks: ({ blocks }: CodeScore) => blocks ?? null },
  finish: () => ({ outcome: { showing: null } }),
  own: {
    commands: {
      program: commandSchema('program', {
        challenge: CHALLENGE,
        program: PROGRAM,
        loose: LOOSE.optional(),
        draft: z.boolean().optional(),
      }),
      'open-challenge': commandSchema('open-challenge', { challenge: CHALLENGE }),
    },
    begin: () => ({ progress: null, solutions: {}, writtenAt: {}, solvedBefore: {}, sealed: false }),
    inherit,
    decide: decideWork,
    apply: applyWork,
    jobs: [judge, runFinale],
    tile(_state, { progress }, isForHost): CodeTile {
      if (!progress) return {};
      const on = { challenge: progress.on, isSolved: !!progress.solved[progress.on] };
      return isForHost ? { on, progress } : { on };
    },
    access: ({ challenges }, { solutions, progress }) => ({
      ...(progress && { progress }),
      work: Object.fromEntries(challenges.map((challenge) => [challenge, solutions[challenge]])),
    }),
    show: {
      commands: {
        'show-program': commandSchema('show-program', {
          seat: WORD.nullable(),
          challenge: CHALLENGE.optional(),
        }),
        finale: commandSchema('finale', { challenge: CHALLENGE.nullable() }),
      },
      decide: (...given) => ({ type: 'showing', showing: showing(...given) }),
      isFinale: ({ showing: shown }) => !!shown && 'runs' in shown,
      access({ showing: shown }, workOf) {
        const solution =
          shown && 'seat' in shown ? workOf(shown.seat)?.solutions[shown.challenge] : undefined;
        // The projector does not draw loose blocks, so it is not sent them.
        return solution ? { shownWork: { program: solution.program, failure: solution.failure } } : {};
      },
    },
  },
};
