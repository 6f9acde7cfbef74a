import { msg, str } from '@lit/localize';
import { CHALLENGES } from '../../../shared/activities/code/challenges.ts';
import { drawMap, roundMaps, shownMaps, type DrawnMap } from '../../../shared/activities/code/judge.ts';
import type { ChallengeName, Code } from '../../../shared/activities/code/model.ts';
import { countBlocks } from '../../../shared/activities/code/program.ts';
import type { Failure } from '../../../shared/activities/code/solution.ts';
import type { Session } from '../../session/session.ts';
import { endingText } from './block-words.ts';
import { limitPassed, textOf, type Blocks, type Drafts } from './drafts.ts';
import { Execution } from './execution.ts';

/** A map that has been cleared stays in sight this long, before the one on which the program fails. */
const PAUSE_MS = 1300;

/** What to tell a student, and in which tone. */
export interface Verdict {
  readonly tone: 'plain' | 'good' | 'bad';
  readonly text: string;
}

/** A student's work on one challenge: the blocks, their run on a map, and what the server has made of them. */
export class Attempt {
  blocks: Blocks;
  execution: Execution;
  /** How far the present blocks have got with the server. */
  #judging: 'unsent' | 'sent' | 'judged' = 'unsent';
  /** Whether the map on show was brought up because the program fails on it. */
  #isCounterexample = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #shownMaps: readonly DrawnMap[];

  constructor(
    private readonly session: Session,
    private readonly drafts: Drafts,
    readonly challenge: ChallengeName,
    private readonly round: Pick<Code, 'id' | 'seed'>,
    private readonly onChange: () => void,
  ) {
    this.blocks = drafts.get(challenge);
    this.#shownMaps = shownMaps(challenge, round.seed);
    this.execution = this.#runOn(this.#shownMaps[0] ?? drawMap(challenge, round.seed));
  }

  /** The seeds of the maps that can be looked at: everyone's, and the one on which this student's program has failed. */
  get seeds(): number[] {
    const seeds = [...this.#shownMaps, this.#failure, this.execution.drawn].flatMap((map) => map?.seed ?? []);
    return [...new Set(seeds)];
  }

  /** Whether the present blocks have just been seen to solve it. */
  get hasSolved(): boolean {
    return this.execution.isOver && this.#judging === 'judged' && this.#failure === null;
  }

  get verdict(): Verdict | undefined {
    const { execution, blocks, challenge } = this;
    if (limitPassed(blocks)) return { tone: 'bad', text: limitPassed(blocks) };
    const preface = this.#isCounterexample ? msg('It does not work on this map.') : '';
    if (!execution.isOver) return preface ? { tone: 'plain', text: preface } : undefined;
    const ending = endingText(execution.ending, execution.statement);
    if (execution.ending !== 'won') return { tone: 'bad', text: `${preface} ${ending}` };
    if (this.hasSolved)
      return {
        tone: 'good',
        text: msg(
          str`Solved on every map! Blocks: ${countBlocks(blocks.program)}. Par: ${CHALLENGES[challenge].par}.`,
        ),
      };
    const next =
      this.#judging === 'unsent'
        ? msg('It has not been checked. Run it again.')
        : msg('Now for the other maps…');
    return { tone: 'plain', text: `${ending} ${next}` };
  }

  edit(blocks: Blocks): void {
    this.drafts.set(this.challenge, blocks);
    this.#take(blocks);
  }

  /** Takes up what has changed elsewhere: blocks from another device, a freeze, or the server's judgement. */
  follow(): void {
    const latest = this.drafts.get(this.challenge);
    if (textOf(latest) !== textOf(this.blocks)) this.#take(latest);
    if (this.execution.isPlaying && isHeld(this.session)) this.execution.pause();
    const failure =
      this.#judging === 'judged' && this.execution.isOver && this.execution.ending === 'won' && this.#failure;
    if (!failure || failure.seed === this.execution.drawn.seed) return;
    this.#timer ??= setTimeout(() => {
      this.showMap(failure.seed);
      this.#isCounterexample = true;
      this.execution.play();
    }, PAUSE_MS);
  }

  /** Goes on with the run, or begins it afresh. A new program is judged when it is run, or has been stepped to a win. */
  advance(way: 'play' | 'step'): void {
    if (this.execution.isOver) this.showMap(this.execution.drawn.seed);
    this.execution[way]();
    const isMeant = way === 'play' || (this.execution.isOver && this.execution.ending === 'won');
    if (isMeant && this.#judging === 'unsent' && this.blocks.program.length > 0 && !limitPassed(this.blocks))
      void this.#submit();
  }

  /** Puts the robot at the start of a map. */
  showMap(seed: number): void {
    this.stop();
    this.#isCounterexample = false;
    this.execution = this.#runOn(drawMap(this.challenge, seed));
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.execution.pause();
  }

  /** A solution outlives its round. A map that only an earlier round had is not offered, since it has no say in this one's verdict. */
  get #failure(): Failure | null | undefined {
    const failure = this.session.work.work?.[this.challenge]?.failure;
    if (!failure) return failure;
    return roundMaps(this.challenge, this.round.seed).some(({ seed }) => seed === failure.seed)
      ? failure
      : undefined;
  }

  #runOn(drawn: DrawnMap): Execution {
    return new Execution(this.blocks.program, drawn, this.onChange);
  }

  #take(blocks: Blocks): void {
    this.blocks = blocks;
    this.#judging = 'unsent';
    this.showMap(this.execution.drawn.seed);
  }

  async #submit(): Promise<void> {
    const { blocks, challenge } = this;
    this.#judging = 'sent';
    this.drafts.noteSent(challenge, blocks);
    const refusal = await this.session.send({
      type: 'program',
      activityId: this.round.id,
      challenge,
      ...blocks,
    });
    if (blocks === this.blocks) this.#judging = refusal ? 'unsent' : 'judged';
    this.onChange();
  }
}

/** Whether the host has frozen this player. */
export function isHeld({ isFrozen, isHost }: Session): boolean {
  return isFrozen && !isHost;
}
