import { msg, str } from '@lit/localize';
import type { Challenge } from '../../../shared/activities/code/challenge.ts';
import {
  finaleMaps,
  roundMaps,
  shownMaps,
  sourceOf,
  type DrawnMap,
} from '../../../shared/activities/code/maps.ts';
import type { ChallengeName, Code, ProgramCommand } from '../../../shared/activities/code/model.ts';
import { printedMap } from '../../../shared/activities/code/printed-map.ts';
import { countBlocks } from '../../../shared/activities/code/program.ts';
import { countLines } from '../../../shared/activities/code/python-source.ts';
import { challengeIn, isPython } from '../../../shared/activities/code/round-challenge.ts';
import type { Failure } from '../../../shared/activities/code/solution.ts';
import type { Session } from '../../session/session.ts';
import { commandFields, limitPassed, textOf, type Drafts, type Written } from './drafts.ts';
import { Execution } from './execution.ts';
import { pythonOf } from './notation.ts';
import { routesOn } from './routes.ts';
import type { Runnable } from './run.ts';

/** A map that has been cleared stays in sight this long, before the one on which the program fails. */
const PAUSE_MS = 1300;

/** What to tell a student, and in which tone. */
export interface Verdict {
  readonly tone: 'plain' | 'good' | 'bad';
  readonly text: string;
}

/** A student's work on one challenge: what they have written, its run on a map, and what the server has made of it. */
export class Attempt {
  written: Written;
  execution: Execution;
  readonly challenge: Challenge;
  /** How far the present program has got with the server. */
  #judging: 'unsent' | 'sent' | 'judged' = 'unsent';
  /** Whether the map on show was brought up because the program fails on it. */
  #isCounterexample = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #shownMaps: readonly DrawnMap[];

  constructor(
    private readonly session: Session,
    private readonly drafts: Drafts,
    readonly id: ChallengeName,
    private readonly round: Code,
    private readonly onChange: () => void,
  ) {
    this.written = drafts.get(id);
    this.challenge = challengeIn(round, id);
    this.#shownMaps = shownMaps(sourceOf(round, id), round.seed);
    const [first] = this.#shownMaps;
    if (!first) throw new Error('A challenge has no maps.');
    this.execution = new Execution(this.#code, first, onChange);
  }

  get isPython(): boolean {
    return isPython(this.round, this.id, this.written);
  }

  /** The Python with which this student would begin: the challenge's starter, or else their own blocks. */
  get firstSource(): string {
    const blocks = pythonOf(this.written.program);
    return this.round.language === 'any'
      ? blocks || (this.challenge.starter ?? '')
      : (this.challenge.starter ?? blocks);
  }

  get source(): string {
    const { source = '', language } = this.written;
    return source || language === 'python' ? source : this.firstSource;
  }

  /** Its blocks or its lines. */
  get size(): number {
    return this.isPython ? countLines(this.source) : countBlocks(this.written.program);
  }

  /** The maps that can be looked at: everyone's, and the one on which this student's program has failed. */
  get maps(): DrawnMap[] {
    const all = [...this.#shownMaps, this.#failedOn ?? [], this.execution.drawn].flat();
    return all.filter(({ seed }, place) => all.findIndex((other) => other.seed === seed) === place);
  }

  /** Whether the present program has just been seen to solve it. */
  get hasSolved(): boolean {
    return this.execution.isOver && this.#judging === 'judged' && this.#failure === null;
  }

  get verdict(): Verdict | undefined {
    const { execution, written, size } = this;
    if (limitPassed(written)) return { tone: 'bad', text: limitPassed(written) };
    const preface = this.#isCounterexample ? msg('It does not work on this map.') : '';
    if (!execution.isOver) return preface ? { tone: 'plain', text: preface } : undefined;
    if (!execution.hasWon) return { tone: 'bad', text: `${preface} ${execution.endingText}` };
    if (this.hasSolved) {
      const { par } = this.challenge;
      const solved = this.isPython
        ? msg(str`Solved on every map! Lines: ${size}.`)
        : msg(str`Solved on every map! Blocks: ${size}.`);
      return { tone: 'good', text: par ? `${solved} ${msg(str`Par: ${par}.`)}` : solved };
    }
    const next =
      this.#judging === 'unsent'
        ? msg('It has not been checked. Run it again.')
        : msg('Now for the other maps…');
    return { tone: 'plain', text: `${execution.endingText} ${next}` };
  }

  edit(changes: Partial<Written>): void {
    const written = { ...this.written, ...changes };
    this.drafts.set(this.id, written);
    this.#take(written);
  }

  /** Goes from blocks to Python, or back. Python that has been changed is kept, and otherwise it follows the blocks. */
  switchLanguage(): void {
    const { source, firstSource } = this;
    if (this.isPython) this.edit({ language: 'blocks', source: source === firstSource ? '' : source });
    else this.edit({ language: 'python', source });
  }

  /** Takes up what has changed elsewhere: work from another device, a freeze, or the server's judgement. */
  follow(): void {
    const latest = this.drafts.get(this.id);
    if (textOf(latest) !== textOf(this.written)) this.#take(latest);
    if (this.execution.isPlaying && isHeld(this.session)) this.execution.pause();
    const failedOn = this.#judging === 'judged' && this.execution.hasWon && this.#failedOn;
    if (!failedOn || failedOn.seed === this.execution.drawn.seed) return;
    this.#timer ??= setTimeout(() => {
      this.showMap(failedOn);
      this.#isCounterexample = true;
      void this.execution.advance('play');
    }, PAUSE_MS);
  }

  /** Goes on with the run, or begins it afresh. A new program is judged when it is run, or has been stepped to a win. */
  async advance(way: 'play' | 'step'): Promise<void> {
    if (this.execution.isOver) this.showMap(this.execution.drawn);
    const { execution, written } = this;
    await execution.advance(way);
    // Python that has had to be ended would take as long again on the other maps.
    const isMeant =
      execution.run && execution.run.ending !== 'timed-out' && (way === 'play' || execution.hasWon);
    if (
      isMeant &&
      written === this.written &&
      this.#judging === 'unsent' &&
      this.size > 0 &&
      !limitPassed(written)
    )
      await this.#submit();
  }

  /** Puts the robot at the start of a map. */
  showMap(drawn: DrawnMap): void {
    this.stop();
    this.#isCounterexample = false;
    this.execution = new Execution(this.#code, drawn, this.onChange);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.execution.pause();
  }

  get #code(): Runnable {
    return this.isPython
      ? { source: this.source, author: this.session.connection.seat ?? '' }
      : { program: this.written.program };
  }

  /** A solution outlives its round. A map that only an earlier round had is not offered, since it has no say in this one's verdict. */
  get #failure(): Failure | null | undefined {
    const failure = this.session.work.work?.[this.id]?.failure;
    if (!failure || this.round.ownChallenges?.[this.id]) return failure;
    return roundMaps(this.id, this.round.seed).some(({ seed }) => seed === failure.seed)
      ? failure
      : undefined;
  }

  get #failedOn(): DrawnMap | undefined {
    const failure = this.#failure;
    return failure ? { seed: failure.seed, map: printedMap(failure.map) } : undefined;
  }

  #take(written: Written): void {
    this.written = written;
    this.#judging = 'unsent';
    this.showMap(this.execution.drawn);
  }

  async #submit(): Promise<void> {
    const { written } = this;
    this.#judging = 'sent';
    const isJudged = this.isPython
      ? await this.#submitPython()
      : await this.#send({ ...written, language: 'blocks' });
    if (written === this.written) this.#judging = isJudged ? 'judged' : 'unsent';
    this.onChange();
  }

  /** A teacher's hidden maps come only once the shown ones are cleared, so that may take a second sending. */
  async #submitPython(): Promise<boolean> {
    const { round, id, session, written, source } = this;
    const code = { source, author: session.connection.seat ?? '' };
    const isWanted = (): boolean => written === this.written;
    const known = session.work.hiddenMaps;
    const maps = sourceOf(round, id, known);
    const judged = await routesOn(roundMaps(maps, round.seed), code, isWanted);
    const finale = judged?.hasTimedOut ? undefined : await routesOn(finaleMaps(maps), code, isWanted, true);
    const routes = { routes: judged?.routes ?? [], finaleRoutes: finale?.routes ?? [] };
    if (!judged || !isWanted() || !(await this.#send({ ...written, source, language: 'python' }, routes)))
      return false;
    const lacksHidden = judged.hasWon && !!round.ownChallenges?.[id]?.hiddenCount && !known?.[id];
    return !lacksHidden || (isWanted() && !!session.work.hiddenMaps?.[id] && this.#submitPython());
  }

  async #send(written: Written, routes?: Pick<ProgramCommand, 'routes' | 'finaleRoutes'>): Promise<boolean> {
    // A starter that is run as it stands becomes the student's own, and is no news from another device when it comes back.
    if (textOf(written) !== textOf(this.written))
      this.drafts.set(this.id, Object.assign(this.written, written));
    this.drafts.noteSent(this.id, written);
    const command = { type: 'program' as const, activityId: this.round.id, challenge: this.id };
    return !(await this.session.send({ ...command, ...commandFields(written), ...routes }));
  }
}

/** Whether the host has frozen this player. */
export function isHeld({ isFrozen, isHost }: Session): boolean {
  return isFrozen && !isHost;
}
