import { msg, str } from '@lit/localize';
import { Task } from '@lit/task';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { mapSetOf, roundMaps, shownMaps, sourceOf } from '../../../shared/activities/code/maps.ts';
import type { Code, CodeAccess } from '../../../shared/activities/code/model.ts';
import { printedMap } from '../../../shared/activities/code/printed-map.ts';
import { countBlocks } from '../../../shared/activities/code/program.ts';
import { countLines } from '../../../shared/activities/code/python-source.ts';
import { isPython } from '../../../shared/activities/code/round-challenge.ts';
import type { Proof } from '../../../shared/activities/code/solution.ts';
import { hashOf } from '../../../shared/hash.ts';
import '../../board/board.ts';
import './python/status.ts';
import { Fetched } from '../../session/fetched.ts';
import { SessionView } from '../../session/session-view.ts';
import type { ChallengesView } from '../activity-view.ts';
import { Execution } from './execution.ts';
import { consoleOf, listing } from './listing.ts';
import { routesOn } from './routes.ts';
import { runButtons } from './run-buttons.ts';
import './student-program.css';

type Work = CodeAccess & { readonly round: Code };

/** One student's latest program, for the teacher to read and run. It begins on the map on which it failed, if it did. */
@customElement('gr-student-program')
export class StudentProgram extends SessionView {
  @property({ attribute: false }) whose!: Parameters<ChallengesView['work']>[1];
  readonly #work = new Fetched<Work>(this, () => `work/${this.whose.seat}?activity=${this.whose.activityId}`);
  #execution: Execution | undefined;

  /** Whether the Python that was handed in takes the routes that were sent with it. Nothing if that cannot be told. */
  readonly #isGenuine = new Task(this, {
    args: () => [this.#proof?.source, this.#proof?.hash] as const,
    task: async (_args, { signal }) => {
      const [proof, round, { seat: author, challenge }] = [this.#proof, this.#work.value?.round, this.whose];
      if (!proof || !round) return undefined;
      const maps = sourceOf(round, challenge);
      if (typeof maps !== 'string' && proof.mapSet !== mapSetOf(round, challenge)) return undefined;
      const isWanted = (): boolean => !signal.aborted && this.isConnected;
      const again = await routesOn(
        roundMaps(maps, proof.mapSet).slice(0, proof.routes),
        { source: proof.source, author },
        isWanted,
      );
      return !again || again.hasTimedOut ? undefined : hashOf(again.routes.join()) === proof.hash;
    },
  });

  get #proof(): Proof | undefined {
    return this.#work.value?.work?.[this.whose.challenge]?.proof;
  }

  protected override listen(): (() => void)[] {
    return [() => this.#execution?.pause()];
  }

  override render(): unknown {
    return this.#work.render((work) => this.#program(work));
  }

  #program({ work, round }: Work): TemplateResult {
    const { seat: author, challenge } = this.whose;
    const solution = work?.[challenge];
    const { program = [], source = '', failure } = solution ?? {};
    const code =
      source && (isPython(round, challenge, solution) || program.length === 0)
        ? { source, author }
        : { program };
    const failedOn = failure ? [{ seed: failure.seed, map: printedMap(failure.map) }] : [];
    const maps = [
      ...failedOn,
      ...shownMaps(sourceOf(round, challenge), round.seed).filter(({ seed }) => seed !== failure?.seed),
    ];
    const [first] = maps;
    if (!first || code.program?.length === 0)
      return html`<p class="empty">${msg('There is no program yet.')}</p>`;
    const begin = (drawn = first): Execution => {
      if (this.#execution?.isPlaying) this.#execution.pause();
      return (this.#execution = new Execution(code, drawn, () => this.requestUpdate()));
    };
    const known = this.#execution;
    const execution = known && JSON.stringify(known.code) === JSON.stringify(code) ? known : begin();
    const verdict =
      failure === undefined
        ? msg('It has not been checked.')
        : failure
          ? msg('When it was last checked, it failed on map 1.')
          : msg('When it was last checked, it cleared every map.');
    const size = code.program
      ? msg(str`Blocks: ${countBlocks(program)}`)
      : msg(str`Lines: ${countLines(source)}`);
    return html`<p>${verdict} ${size}</p>
      ${this.#proof || !code.program ? html`<gr-python-status></gr-python-status>` : nothing}
      ${this.#check(source)}
      <div class="program-and-map">
        ${listing(execution)}
        <gr-board .scene=${execution.scene()} .zoomable=${false}></gr-board>
      </div>
      ${consoleOf(execution)}
      <p class="ending" role="status">${execution.endingText}</p>
      ${runButtons(execution, maps, begin)}`;
  }

  #check(latest: string): unknown {
    const proof = this.#proof;
    const handedIn = html`<details>
      <summary>
        ${proof?.hasSolved ? msg('The earlier program that solved it') : msg('The earlier program that was checked')}
      </summary>
      <pre translate="no">${proof?.source}</pre>
    </details>`;
    const complete = (isGenuine: boolean | undefined): unknown => {
      if (isGenuine === undefined) return nothing;
      return isGenuine
        ? html`<p class="aside">${msg('Run again here, it takes the routes that were handed in.')}</p>`
        : html`<p class="problem" role="alert">
            ${msg('Run again here, it does not take the routes that were handed in. Its verdict may not be its own.')}
          </p>`;
    };
    return html`${this.#isGenuine.render({ complete })}${proof && proof.source !== latest ? handedIn : nothing}`;
  }
}
