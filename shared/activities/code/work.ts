// A student's own work in Code: what their commands add to it, and what they take along to the next round.
import { hashOf } from '../../hash.ts';
import { Refusal } from '../../refusal.ts';
import type { SlowWork } from '../../slow-work.ts';
import type { WorkContext } from '../activity.ts';
import { judge, judgeRoutes } from './judge.ts';
import { mapSetOf, sourceOf, versionOf } from './maps.ts';
import type { ChallengeName, Code, CodeTypes, CodeWork, ProgramCommand } from './model.ts';
import { countBlocks } from './program.ts';
import { creditKey, judged, leastOf, progressOn } from './progress.ts';
import { countLines } from './python-source.ts';
import { languagesOf } from './round-challenge.ts';
import type { Solution } from './solution.ts';

type Entry = CodeTypes['workEntry'];

/** Refuses a challenge that a round does not have. */
export function checkChallenge({ challenges }: Code, challenge: ChallengeName | null | undefined): void {
  if (challenge && !challenges.includes(challenge))
    throw new Refusal('bad-command', `challenge: this round has only ${challenges.join(', ')}.`);
}

/** A solution without what was found on maps that a teacher has changed since. */
export function inRound(
  state: Code,
  id: ChallengeName,
  solution: Solution | undefined,
): Solution | undefined {
  if (!solution || solution.version === versionOf(state, id)) return solution;
  const { failure: _failure, proof: _proof, finale: _finale, ...written } = solution;
  return { ...written, version: versionOf(state, id) };
}

/** The solution with what a command has written. The other language's part stays, unless the command has that too. */
function rewritten(last: Solution | undefined, command: ProgramCommand): Solution {
  const { program, source, language = source === undefined ? 'blocks' : 'python' } = command;
  const { loose } = program ? command : (last ?? {});
  const kept = source ?? last?.source;
  const { failure, proof, finale } = last ?? {};
  return {
    program: program ?? last?.program ?? [],
    ...(loose && { loose }),
    ...(kept && { source: kept }),
    ...(language === 'python' && { language }),
    ...(failure !== undefined && { failure }),
    ...(proof && { proof }),
    ...(finale && { finale }),
  };
}

/** The solution with its verdict. Nothing if that has to wait for the routes on the hidden maps. */
function withVerdict(
  state: Code,
  solution: Solution,
  command: ProgramCommand,
  slow: SlowWork,
): Solution | undefined {
  const { challenge: id, routes, finaleRoutes = [] } = command;
  const { program, source = '', language = 'blocks', proof } = solution;
  const [challenge, mapSet] = [sourceOf(state, id), mapSetOf(state, id)];
  if (!languagesOf(state, id).includes(language))
    throw new Refusal(
      'bad-command',
      `language: in this round, "${id}" takes ${languagesOf(state, id).join(' or ')}.`,
    );
  if (language === 'blocks')
    return { ...solution, failure: slow.computeOnce(judge, { challenge, program, roundSeed: state.seed }) };
  if (!routes || countLines(source) === 0)
    throw new Refusal(
      'bad-command',
      'source, routes: Python is judged by the routes that it takes. Send both, or a draft.',
    );
  const failure = slow.computeOnce(judgeRoutes, challenge, state.seed, routes);
  if (failure === 'needs-hidden') return undefined;
  const latest = { source, mapSet, routes: routes.length, hash: hashOf(routes.join()), hasSolved: !failure };
  return {
    ...solution,
    failure,
    proof: failure && proof?.hasSolved ? proof : latest,
    finale: finaleRoutes,
  };
}

/** The credits of a solved challenge that its name alone does not stand for. */
function creditsFor(
  state: Code,
  work: CodeWork,
  id: ChallengeName,
  { language }: Solution,
  size: number,
  at: number,
): Entry[] {
  return [creditKey(state, id, false), ...(language === 'python' ? [creditKey(state, id, true)] : [])]
    .filter((key) => key !== id && size < (work.solvedBefore[key] ?? Infinity))
    .map((key) => ({ type: 'credit', key, size, at }));
}

/** What a student's command adds to their work. */
export function decideWork(
  state: Code,
  work: CodeWork,
  command: CodeTypes['command'],
  { now, slow }: WorkContext<CodeWork>,
): Entry[] {
  const { challenge } = command;
  checkChallenge(state, challenge);
  const arrived = progressOn(state, work, challenge, now);
  if (command.type === 'open-challenge') return [{ type: 'progress', progress: arrived }];

  const last = work.solutions[challenge];
  const draft = {
    ...rewritten(inRound(state, challenge, last), command),
    ...(state.ownChallenges?.[challenge] && { version: versionOf(state, challenge) }),
  };
  const tried = command.draft ? undefined : withVerdict(state, draft, command, slow);
  const solution = tried ?? draft;
  const size = tried?.language === 'python' ? countLines(tried.source ?? '') : countBlocks(solution.program);
  const progress = tried ? judged(arrived, tried.failure ? undefined : size) : (work.progress ?? arrived);
  const isSolvedNow = !arrived.solved[challenge] && !!progress.solved[challenge];

  const entries: Entry[] = [];
  if (JSON.stringify(solution) !== JSON.stringify(last))
    entries.push({ type: 'solution', challenge, solution, at: now });
  if (progress !== work.progress)
    entries.push({ type: 'progress', progress, ...(isSolvedNow && { solvedAt: now }) });
  if (tried && !tried.failure) entries.push(...creditsFor(state, work, challenge, tried, size, now));
  if (!command.draft && !tried && !work.unlocked?.includes(challenge))
    entries.push({ type: 'unlocked', challenge });
  return entries;
}

/** Carries out one entry of a student's own log. */
export function applyWork(_state: Code, work: CodeWork, entry: Entry): CodeWork {
  switch (entry.type) {
    case 'progress': {
      const { progress, solvedAt } = entry;
      const isFirst = solvedAt !== undefined && !work.solvedBefore[progress.on];
      return {
        ...work,
        progress,
        ...(isFirst && { solvedAt: { ...work.solvedAt, [progress.on]: solvedAt } }),
      };
    }
    case 'credit':
      return {
        ...work,
        solvedBefore: { ...work.solvedBefore, [entry.key]: entry.size },
        solvedAt: leastOf(work.solvedAt, { [entry.key]: entry.at }),
      };
    case 'unlocked':
      return { ...work, unlocked: [...(work.unlocked ?? []), entry.challenge] };
    case 'solution':
      return {
        ...work,
        solutions: { ...work.solutions, [entry.challenge]: entry.solution },
        writtenAt: { ...work.writtenAt, [entry.challenge]: entry.at },
      };
  }
}

/**
 * A student begins each round with their latest program for every challenge, and with all that they have solved. A seat
 * that has been merged into theirs brings only its programs, so that undoing the merge takes back every mark.
 */
export function inherit(
  work: CodeWork,
  earlier: readonly CodeWork[],
  merged: readonly CodeWork[] = [],
): CodeWork {
  const [solutions, writtenAt] = [{ ...work.solutions }, { ...work.writtenAt }];
  for (const past of [...earlier, ...merged])
    for (const [challenge, at] of Object.entries(past.writtenAt)) {
      if (at === undefined || at <= (writtenAt[challenge] ?? -Infinity)) continue;
      [solutions[challenge], writtenAt[challenge]] = [past.solutions[challenge], at];
    }
  const records = earlier.flatMap(({ solvedBefore, progress }) => [solvedBefore, progress?.solved]);
  return {
    ...work,
    solutions,
    writtenAt,
    solvedBefore: leastOf(work.solvedBefore, ...records),
    solvedAt: leastOf(...[work, ...earlier].map(({ solvedAt }) => solvedAt)),
  };
}
