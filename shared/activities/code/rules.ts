import { z } from 'zod';
import type { Jewels } from '../../games/jewels/state.ts';
import { Refusal } from '../../refusal.ts';
import { commandSchema, WORD } from '../../schema.ts';
import type { RoundContext, RoundDecision, Prepared, SeatMark, RoundRules } from '../activity.ts';
import { startSchema } from '../start-schema.ts';
import { judge, runFinale, type Entries, type Submission } from './judge.ts';
import {
  CHALLENGE_NAMES,
  workOf,
  workSecret,
  type ChallengeName,
  type Code,
  type CodeCommand,
  type CodeDelta,
  type CodeFinale,
  type CodeMark,
  type ProgramCommand,
  type Progress,
  type Showing,
  type StartCode,
} from './model.ts';
import { LOOSE, PROGRAM } from './program-schema.ts';
import { countBlocks, type Program } from './program.ts';
import type { Work } from './work.ts';

type Context = RoundContext<Jewels>;
type Decided = RoundDecision<CodeDelta>;

const CHALLENGE = z.enum(CHALLENGE_NAMES);
/** A list may repeat a name, so it may be longer than the list of all challenges. */
const LONGEST_LIST = 100;
const CHALLENGE_LIST = z
  .custom((list) => !Array.isArray(list) || list.length <= LONGEST_LIST, `may list ${LONGEST_LIST} at most`)
  .pipe(z.array(CHALLENGE).min(1));

function prepare(_board: Jewels, { challenges, seed }: StartCode, randomSeed: number): Prepared<Code> {
  const chosen = challenges ? [...new Set(challenges)] : CHALLENGE_NAMES;
  return { kind: 'code', seed: seed ?? randomSeed, challenges: chosen, progress: {}, showing: null };
}

/** A seat's progress, once it has come to a challenge. Who wanders from one unsolved challenge to another is still stuck. */
function progressOn(code: Code, seat: string, on: ChallengeName, { now }: Context): Progress {
  const known = code.progress[seat];
  if (known && (known.on === on || !known.solved[known.on])) return { ...known, on };
  return {
    attempts: 0,
    solved: {},
    ...known,
    on,
    sinceMs: Math.round(now - (code.beganAt ?? now)),
    fails: 0,
  };
}

function judged(
  { solved, attempts, fails, ...rest }: Progress,
  program: Program,
  hasFailed: boolean,
): Progress {
  if (hasFailed) return { ...rest, solved, attempts: attempts + 1, fails: fails + 1 };
  const blocks = Math.min(countBlocks(program), solved[rest.on] ?? Infinity);
  return { ...rest, solved: { ...solved, [rest.on]: blocks }, attempts: attempts + 1, fails: 0 };
}

function decideProgram(code: Code, command: ProgramCommand, seat: string, context: Context): Decided {
  const { challenge, program, loose, draft } = command;
  const submission: Submission = { challenge, program, roundSeed: code.seed };
  const failure: Work['failure'] = draft
    ? workOf(challenge, seat, context.secretOf)?.failure
    : JSON.parse(context.worked(() => JSON.stringify(submission)));
  const before = progressOn(code, seat, challenge, context);
  return {
    deltas: [
      {
        type: 'progress',
        seat,
        progress: draft ? (code.progress[seat] ?? before) : judged(before, program, !!failure),
      },
    ],
    secret: JSON.stringify({ program, loose, failure } satisfies Work),
    secretName: workSecret(challenge),
  };
}

function decideFinale(
  code: Code,
  challenge: ChallengeName,
  { seats, secretOf, worked }: Context,
): CodeFinale {
  const entries = (): Entries => ({
    challenge,
    roundSeed: code.seed,
    programs: seats.flatMap((seat) => {
      const program = code.progress[seat] && workOf(challenge, seat, secretOf)?.program;
      return program?.length ? [[seat, program] as const] : [];
    }),
  });
  return JSON.parse(worked(() => JSON.stringify(entries())));
}

function decide(code: Code, command: CodeCommand, author: string, context: Context): Decided {
  if (command.challenge && !code.challenges.includes(command.challenge))
    throw new Refusal('bad-command', `challenge: this round has only ${code.challenges.join(', ')}.`);
  const show = (showing: Showing | null): Decided => ({ deltas: [{ type: 'showing', showing }] });
  switch (command.type) {
    case 'program':
      return decideProgram(code, command, author, context);
    case 'open-challenge':
      return {
        deltas: [
          { type: 'progress', seat: author, progress: progressOn(code, author, command.challenge, context) },
        ],
      };
    case 'show-program': {
      const { seat } = command;
      if (seat === null) return show(null);
      if (!context.seats.includes(seat))
        throw new Refusal('no-such-seat', `There is no seat "${seat}" in this round.`);
      return show({
        seat,
        challenge: command.challenge ?? code.progress[seat]?.on ?? code.challenges[0] ?? CHALLENGE_NAMES[0],
      });
    }
    case 'finale':
      return show(command.challenge && decideFinale(code, command.challenge, context));
  }
}

function marks({ progress }: Code, { seats }: Context): (SeatMark & CodeMark)[] {
  return seats.map((seat) => {
    const solved = Object.values(progress[seat]?.solved ?? {});
    return { seat, score: solved.length, blocks: solved.reduce((sum, blocks) => sum + blocks, 0) };
  });
}

/** The rules of Code. Programs run in a worker. */
export const codeRules: RoundRules<Code, StartCode, Jewels, CodeCommand, CodeDelta, object> = {
  startSchema: startSchema('code', {
    challenges: CHALLENGE_LIST.optional(),
    seed: z.int().optional(),
  }),
  limits: {},
  isSlowToPrepare: false,
  prepare,
  commandSchemas: {
    program: commandSchema('program', {
      challenge: CHALLENGE,
      program: PROGRAM,
      loose: LOOSE.optional(),
      draft: z.boolean().optional(),
    }),
    'open-challenge': commandSchema('open-challenge', { challenge: CHALLENGE }),
    'show-program': commandSchema('show-program', { seat: WORD.nullable(), challenge: CHALLENGE.optional() }),
    finale: commandSchema('finale', { challenge: CHALLENGE.nullable() }),
  },
  decide,
  work(json, randomSeed) {
    const task: Submission | Entries = JSON.parse(json);
    return JSON.stringify('programs' in task ? runFinale(task, randomSeed) : judge(task));
  },
  participation({ progress }, seat) {
    const attempts = progress[seat]?.attempts ?? 0;
    return { tookPart: attempts > 0, attempts };
  },
  marks,
  turnsAtEnd: () => 0,
  conclude: (code, _lastTurns, context) => ({ marks: marks(code, context), outcome: {} }),
  columns: { blocks: ({ blocks }: CodeMark) => blocks ?? null },
  storedDefaults: {},
};
