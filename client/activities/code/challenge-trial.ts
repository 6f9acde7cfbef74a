import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { runProgram } from '../../../shared/activities/code/interpreter.ts';
import type { DrawnMap } from '../../../shared/activities/code/maps.ts';
import type { Code, OwnChallenge } from '../../../shared/activities/code/model.ts';
import { countBlocks } from '../../../shared/activities/code/program.ts';
import { countLines } from '../../../shared/activities/code/python-source.ts';
import { ownChallenge } from '../../../shared/activities/code/round-challenge.ts';
import { HOST } from '../../../shared/room/roles.ts';
import '../../board/board.ts';
import { View } from '../../components/view.ts';
import type { Blocks } from './drafts.ts';
import { Execution } from './execution.ts';
import { mapsOf } from './own-maps.ts';
import { blockEditor, pythonEditor } from './program-editor.ts';
import { routesOn } from './routes.ts';
import { runButtons } from './run-buttons.ts';
import type { Runnable } from './run.ts';
import './workbench.css';
import { Remembered } from '../../browser/storage.ts';

/** The teacher's own solutions, by the challenge's id. They stay in this browser, since a lesson's file is handed on. */
const solutions = new Remembered<
  Readonly<Record<string, { blocks: Blocks; source?: string | undefined } | undefined>>
>('solutions', {});

/** Where a teacher solves their own challenge. A program that clears every map sets its par, by the event `edit`. */
@customElement('gr-challenge-trial')
export class ChallengeTrial extends View {
  @property({ attribute: false }) challenge!: OwnChallenge;
  @property({ attribute: false }) language!: Code['language'];
  /** It stays on the page while the maps are changed, so that its program does too. */
  @property({ attribute: false }) isOnShow = false;
  @state() private blocks: Blocks = { program: [], loose: [] };
  @state() private source: string | undefined;
  @state() private verdict = '';
  #execution: Execution | undefined;

  get #isPython(): boolean {
    return this.language === 'python' || this.challenge.blocks?.length === 0;
  }

  get #code(): Runnable {
    return this.#isPython
      ? { source: this.source ?? this.challenge.starter ?? '', author: HOST }
      : this.blocks;
  }

  get #maps(): DrawnMap[] {
    return mapsOf(this.challenge).flatMap(({ map, problem }, seed) => (map && !problem ? { seed, map } : []));
  }

  override willUpdate(changes: PropertyValues): void {
    const { id } = this.challenge;
    if (!this.hasUpdated) Object.assign(this, solutions.get()[id]);
    else if (changes.has('blocks') || changes.has('source'))
      solutions.set({ ...solutions.get(), [id]: { blocks: this.blocks, source: this.source } });
    if (!['isOnShow', 'blocks', 'source'].some((name) => changes.has(name))) return;
    this.verdict = '';
    const maps = this.#maps;
    this.#begin(maps.find(({ seed }) => seed === this.#execution?.drawn.seed) ?? maps[0]);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#execution?.pause();
  }

  override render(): TemplateResult | typeof nothing {
    const [execution, code] = [this.#execution, this.#code];
    if (!this.isOnShow) return nothing;
    const broken = mapsOf(this.challenge).find(({ problem }) => problem);
    if (broken || !execution) return html`<p class="problem">${broken?.name}: ${broken?.problem}</p>`;
    const editing = { key: 'trial', execution, isHeld: false };
    const editor =
      'source' in code
        ? pythonEditor(editing, code.source, (source) => (this.source = source))
        : blockEditor(
            editing,
            ownChallenge(this.challenge),
            this.blocks,
            this,
            (blocks) => (this.blocks = blocks),
          );
    return html`<div>
        <gr-board .scene=${execution.scene()} .zoomable=${false}></gr-board>
        <p role="status">
          ${execution.endingText} <b>${this.verdict || msg('Solve it once, to set its par.')}</b>
        </p>
        ${runButtons(
          execution,
          this.#maps,
          (drawn) => this.#begin(drawn) ?? execution,
          () => this.#judge(),
        )}
      </div>
      <div class="trial-program">${editor}</div>`;
  }

  #begin(drawn: DrawnMap | undefined): Execution | undefined {
    if (this.#execution?.isPlaying) this.#execution.pause();
    return (this.#execution = drawn && new Execution(this.#code, drawn, () => this.requestUpdate()));
  }

  /** The place of the first map that the program does not clear, or -1. Nothing if that cannot be told. */
  async #firstFailure(code: Runnable, isWanted: () => boolean): Promise<number | undefined> {
    if ('program' in code) return this.#maps.findIndex(({ map }) => runProgram(code.program, map) !== 'won');
    const tried =
      this.#execution?.run?.ending === 'timed-out' ? undefined : await routesOn(this.#maps, code, isWanted);
    return tried && (tried.hasWon ? -1 : tried.routes.length - 1);
  }

  async #judge(): Promise<void> {
    const [code, { source, blocks }] = [this.#code, this];
    const isWanted = (): boolean => this.isConnected && source === this.source && blocks === this.blocks;
    const failure = await this.#firstFailure(code, isWanted);
    if (failure === undefined || !isWanted()) return;
    const par = 'source' in code ? countLines(code.source) : countBlocks(code.program);
    const failed = mapsOf(this.challenge)[failure]?.name;
    this.verdict = failed
      ? msg(str`It fails on: ${failed}.`)
      : msg(str`It clears every map, so par is now ${par}.`);
    if (!failed) this.dispatchEvent(new CustomEvent('edit', { detail: { par } }));
  }
}
