import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { drawMap, shownMaps } from '../../../shared/activities/code/judge.ts';
import type { ChallengeName, CodeAccess } from '../../../shared/activities/code/model.ts';
import { countBlocks } from '../../../shared/activities/code/program.ts';
import '../../board/board.ts';
import { icon } from '../../components/icons.ts';
import { Fetched } from '../../session/fetched.ts';
import { SessionView } from '../../session/session-view.ts';
import type { ChallengesView } from '../activity-view.ts';
import { endingText } from './block-words.ts';
import { isChallengeName } from './challenge-words.ts';
import { Execution } from './execution.ts';
import { BLOCKS, listing } from './listing.ts';
import './student-program.css';

type Work = CodeAccess & { readonly seed: number };

/** One student's latest program, for the teacher to read and run. It begins on the map on which it failed, if it did. */
@customElement('gr-student-program')
export class StudentProgram extends SessionView {
  @property({ attribute: false }) whose!: Parameters<ChallengesView['work']>[1];
  readonly #work = new Fetched<Work>(this, () => `work/${this.whose.seat}?activity=${this.whose.activityId}`);
  #execution: Execution | undefined;

  protected override listen(): (() => void)[] {
    return [() => this.#execution?.pause()];
  }

  override render(): unknown {
    const { challenge } = this.whose;
    return isChallengeName(challenge) ? this.#work.render((work) => this.#program(work, challenge)) : nothing;
  }

  #program({ work, seed }: Work, challenge: ChallengeName): TemplateResult {
    const { program = [], failure } = work?.[challenge] ?? {};
    if (program.length === 0) return html`<p class="empty">${msg('There is no program yet.')}</p>`;
    const seeds = [...new Set([failure, ...shownMaps(challenge, seed)].flatMap((map) => map?.seed ?? []))];
    const begin = (place: number): Execution => {
      if (this.#execution?.isPlaying) this.#execution.pause();
      return (this.#execution = new Execution(
        program,
        drawMap(challenge, seeds[place % seeds.length] ?? seed),
        () => this.requestUpdate(),
      ));
    };
    const known = this.#execution;
    const execution = known && JSON.stringify(known.program) === JSON.stringify(program) ? known : begin(0);
    const place = Math.max(0, seeds.indexOf(execution.drawn.seed));
    const advance = (way: 'play' | 'step'): void => (execution.isOver ? begin(place) : execution)[way]();
    const verdict =
      failure === undefined
        ? msg('It has not been checked.')
        : failure
          ? msg('When it was last checked, it failed on map 1.')
          : msg('When it was last checked, it cleared every map.');
    return html`<p>${verdict} ${msg(str`Blocks: ${countBlocks(program)}`)}</p>
      <div class="program-and-map">
        ${listing(execution.program, BLOCKS, execution.statement)}
        <gr-board .scene=${execution.scene()} .zoomable=${false}></gr-board>
      </div>
      <p class="ending" role="status">
        ${execution.isOver ? endingText(execution.ending, execution.statement) : nothing}
      </p>
      <div class="row">
        <button class="primary" @click=${() => (execution.isPlaying ? execution.pause() : advance('play'))}>
          ${icon(execution.isPlaying ? 'pause' : 'play')}${execution.isPlaying ? msg('Pause') : msg('Run')}
        </button>
        <button data-repeats @click=${() => advance('step')}>${icon('step')}${msg('One step')}</button>
        <button data-repeats @click=${() => begin(place + 1).pause()}>
          ${msg(str`Map ${place + 1}/${seeds.length}`)}
        </button>
      </div>`;
  }
}
