import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { CHALLENGES } from '../../../shared/activities/code/challenges.ts';
import type { ChallengeName, Code, Progress } from '../../../shared/activities/code/model.ts';
import { countBlocks } from '../../../shared/activities/code/program.ts';
import '../../board/board.ts';
import { bannerSign } from '../../components/banner.ts';
import { choice } from '../../components/fields.ts';
import { icon, iconButton } from '../../components/icons.ts';
import { language } from '../../locales/language.ts';
import { explain } from '../../locales/refusals.ts';
import '../../session/countdown.ts';
import { SessionView } from '../../session/session-view.ts';
import { Attempt, isHeld, type Verdict } from './attempt.ts';
import './block-editor.ts';
import type { BlockEditor } from './block-editor.ts';
import { challengeWords, numberedTitle } from './challenge-words.ts';
import { ChosenChallenge } from './chosen-challenge.ts';
import { Drafts, type Blocks } from './drafts.ts';
import { listing, PYTHON } from './listing.ts';
import { UndoHistory } from './undo-history.ts';
import './workbench.css';

/** A student's screen in Code: the challenge, its map, the blocks, and the buttons that run them. It keeps one round. */
@customElement('gr-workbench')
export class Workbench extends SessionView {
  @property({ attribute: false }) round!: Code;
  @state() private showsPython = false;
  @state() private showsHint = false;
  @query('gr-block-editor') private editor!: BlockEditor | null;
  #drafts!: Drafts;
  #chosen!: ChosenChallenge;
  #attempt!: Attempt;
  readonly #histories = new Map<ChallengeName, UndoHistory>();

  protected override listen(): (() => void)[] {
    return [this.#chosen.start(), () => this.#attempt.stop(), () => this.#drafts.stop()];
  }

  override willUpdate(): void {
    if (!this.hasUpdated) {
      this.#drafts = new Drafts(this.session, this.round);
      this.#chosen = new ChosenChallenge(this.session, this.round);
      this.#open(this.#chosen.first);
    }
    this.#attempt.follow();
  }

  get #progress(): Progress | undefined {
    return this.session.work.progress;
  }

  #open(challenge: ChallengeName): void {
    const { session, round } = this;
    if (this.hasUpdated) this.#attempt.stop();
    this.#attempt = new Attempt(session, this.#drafts, challenge, round, () => this.requestUpdate());
    this.showsHint = false;
    this.requestUpdate();
    if (!this.#histories.has(challenge)) this.#histories.set(challenge, new UndoHistory());
  }

  #choose(challenge: ChallengeName): void {
    this.#chosen.set(challenge);
    this.#open(challenge);
  }

  override render(): TemplateResult {
    const { challenge, blocks, execution } = this.#attempt;
    const scene = execution.scene();
    const onEdit = ({ detail }: CustomEvent<Blocks>): void => this.#attempt.edit(detail);
    const editor = html`<gr-block-editor
      .challenge=${challenge}
      .blocks=${blocks}
      .history=${this.#histories.get(challenge)}
      .lit=${execution.statement}
      .isHeld=${isHeld(this.session)}
      @edit=${onEdit}
    ></gr-block-editor>`;
    return html`<fieldset
      class="bench ${scene.cols > 2 * scene.rows ? 'long' : ''}"
      ?disabled=${isHeld(this.session)}
    >
      ${this.#header()}
      <gr-board .scene=${scene} .zoomable=${false}></gr-board>
      ${this.#words()}
      <div class="program ${this.showsPython ? 'as-text' : ''}">
        ${keyed(challenge + language(), editor)}
        ${this.showsPython ? listing(blocks.program, PYTHON, execution.statement) : iconButton('undo', msg('Undo'), () => this.editor?.undo())}
      </div>
      ${this.#buttons()}
      ${bannerSign(this.#attempt.hasSolved ? { mood: 'victory', text: msg('Solved!') } : undefined)}
    </fieldset>`;
  }

  #header(): TemplateResult {
    const { round, session } = this;
    const titles = round.challenges.map(
      (name) => [name, `${numberedTitle(name)}${this.#progress?.solved[name] ? ' ✓' : ''}`] as const,
    );
    return html`<header>
      ${choice(msg('Challenge'), titles, this.#attempt.challenge, (name) => this.#choose(name))}
      ${round.endsAt === null ? nothing : html`<gr-countdown .session=${session} .until=${round.endsAt}></gr-countdown>`}
      <button
        class="square"
        aria-label=${msg('Hint')}
        title=${msg('Hint')}
        aria-pressed=${this.showsHint}
        @click=${() => (this.showsHint = !this.showsHint)}
      >
        ${icon('hint')}
      </button>
      <button aria-pressed=${this.showsPython} @click=${() => (this.showsPython = !this.showsPython)}>
        Python
      </button>
    </header>`;
  }

  #message(): Verdict {
    const { session } = this;
    const { goal, hint } = challengeWords(this.#attempt.challenge);
    if (isHeld(session)) return { tone: 'bad', text: explain('frozen') };
    if (session.notices.latest?.code) return { tone: 'bad', text: session.notices.latest.text() };
    if (session.notices.lost.length > 0)
      return { tone: 'bad', text: msg('Your program did not get through. Run it again.') };
    if (this.showsHint) return { tone: 'plain', text: hint };
    return this.#attempt.verdict ?? { tone: 'plain', text: goal };
  }

  #words(): TemplateResult {
    const { blocks, challenge, execution } = this.#attempt;
    const { tone, text } = this.#message();
    return html`<div class="words">
      <p role="status" class=${tone} tabindex="0">${text}</p>
      <p class="aside">
        ${msg(str`Blocks: ${countBlocks(blocks.program)} · par ${CHALLENGES[challenge].par}`)}
        ${execution.energy === null ? nothing : html`<b>${msg('Energy')}: ${execution.energy}</b>`}
      </p>
    </div>`;
  }

  #buttons(): TemplateResult {
    const attempt = this.#attempt;
    const { execution, seeds, challenge } = attempt;
    const place = seeds.indexOf(execution.drawn.seed);
    const { challenges } = this.round;
    const next = attempt.hasSolved ? challenges[challenges.indexOf(challenge) + 1] : undefined;
    const advance = (way: 'play' | 'step'): void => {
      this.showsHint = false;
      attempt.advance(way);
    };
    return html`<div class="row buttons">
      <button
        class=${next ? '' : 'primary'}
        @click=${() => (execution.isPlaying ? execution.pause() : advance('play'))}
      >
        ${icon(execution.isPlaying ? 'pause' : 'play')}${execution.isPlaying ? msg('Pause') : msg('Run')}
      </button>
      ${
        next
          ? html`<button class="primary" @click=${() => this.#choose(next)}>
              ${msg('Next challenge')}${icon('east')}
            </button>`
          : html`<button data-repeats aria-label=${msg('One step')} @click=${() => advance('step')}>
                ${icon('step')}<span>${msg('One step')}</span>
              </button>
              <button
                class="square"
                aria-label=${msg('Back to the start')}
                title=${msg('Back to the start')}
                @click=${() => attempt.showMap(execution.drawn.seed)}
              >
                ${icon('reset')}
              </button>
              <button
                data-repeats
                @click=${() => attempt.showMap(seeds[(place + 1) % seeds.length] ?? execution.drawn.seed)}
              >
                ${msg(str`Map ${place + 1}/${seeds.length}`)}
              </button>`
      }
    </div>`;
  }
}
