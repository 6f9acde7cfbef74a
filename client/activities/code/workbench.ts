import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { ChallengeName, Code, Progress } from '../../../shared/activities/code/model.ts';
import { languagesOf } from '../../../shared/activities/code/round-challenge.ts';
import '../../board/board.ts';
import { bannerSign } from '../../components/banner.ts';
import { dialog } from '../../components/dialog.ts';
import { choice } from '../../components/fields.ts';
import { icon, iconButton } from '../../components/icons.ts';
import { explain } from '../../locales/refusals.ts';
import '../../session/countdown.ts';
import { SessionView } from '../../session/session-view.ts';
import { Attempt, isHeld, type Verdict } from './attempt.ts';
import type { BlockEditor } from './block-editor.ts';
import { numberedTitle } from './challenge-words.ts';
import { ChosenChallenge } from './chosen-challenge.ts';
import { Drafts } from './drafts.ts';
import { listing } from './listing.ts';
import { PYTHON } from './notation.ts';
import { blockEditor, pythonEditor } from './program-editor.ts';
import { pythonHelp } from './python-help.ts';
import './workbench.css';

/** A student's screen in Code: the challenge, its map, the program, and the buttons that run it. It keeps one round. */
@customElement('gr-workbench')
export class Workbench extends SessionView {
  @property({ attribute: false }) round!: Code;
  /** In a round of blocks alone, whether they are shown as Python to be read. */
  @state() private showsPython = false;
  @state() private showsHint = false;
  @query('gr-block-editor') private editor!: BlockEditor | null;
  #drafts!: Drafts;
  #chosen!: ChosenChallenge;
  #attempt!: Attempt;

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
  }

  #choose(challenge: ChallengeName): void {
    this.#chosen.set(challenge);
    this.#open(challenge);
  }

  override render(): TemplateResult {
    const { execution, isPython } = this.#attempt;
    const scene = execution.scene();
    return html`<fieldset
        class="bench ${scene.cols > 2 * scene.rows ? 'long' : ''} ${isPython ? 'typed' : ''}"
        ?disabled=${isHeld(this.session)}
      >
        ${this.#header()}
        <gr-board .scene=${scene} .zoomable=${false}></gr-board>
        ${this.#words()}
        <div class="program ${this.showsPython ? 'as-text' : ''}">${this.#program()}</div>
        ${this.#buttons()}
        ${bannerSign(this.#attempt.hasSolved ? { mood: 'victory', text: msg('Solved!') } : undefined)}
      </fieldset>
      ${isPython && this.showsHint ? dialog(msg('Hint'), this.#help(), () => (this.showsHint = false)) : nothing}`;
  }

  #program(): unknown {
    const attempt = this.#attempt;
    const { id: key, execution, challenge, written } = attempt;
    const editing = { key, execution, isHeld: isHeld(this.session) };
    if (attempt.isPython)
      return pythonEditor(editing, attempt.source, (source) => attempt.edit({ source, language: 'python' }));
    return html`${blockEditor(editing, challenge, written, this, (blocks) => attempt.edit(blocks))}
    ${this.showsPython ? listing(execution, PYTHON) : iconButton('undo', msg('Undo'), () => this.editor?.undo())}`;
  }

  #help(): TemplateResult {
    const attempt = this.#attempt;
    const { goal, hint } = attempt.challenge.words();
    const beginAgain = (): void => {
      this.querySelector('dialog')?.close();
      attempt.edit({ source: attempt.firstSource, language: 'python' });
    };
    return html`<div class="choices">
      <p dir="auto"><b>${goal}</b></p>
      <p dir="auto">${hint}</p>
      ${pythonHelp()}
      ${attempt.source === attempt.firstSource ? nothing : html`<button @click=${beginAgain}>${icon('reset')}${msg('Begin this program again')}</button>`}
    </div>`;
  }

  #languageButton(): TemplateResult | typeof nothing {
    const attempt = this.#attempt;
    const languages = languagesOf(this.round, attempt.id);
    if (!languages.includes('blocks')) return nothing;
    const toggle = (): unknown =>
      languages.length > 1 ? attempt.switchLanguage() : (this.showsPython = !this.showsPython);
    return html`<button aria-pressed=${this.showsPython || attempt.isPython} @click=${toggle}>
      Python
    </button>`;
  }

  #header(): TemplateResult {
    const { round, session } = this;
    const titles = round.challenges.map(
      (name) =>
        [name, `${numberedTitle(name, round.titles)}${this.#progress?.solved[name] ? ' ✓' : ''}`] as const,
    );
    return html`<header>
      ${choice(msg('Challenge'), titles, this.#attempt.id, (name) => this.#choose(name))}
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
      ${this.#languageButton()}
    </header>`;
  }

  #message(): Verdict {
    const { session } = this;
    const { goal, hint } = this.#attempt.challenge.words();
    if (isHeld(session)) return { tone: 'bad', text: explain('frozen') };
    if (session.notices.latest?.code) return { tone: 'bad', text: session.notices.latest.text() };
    if (session.notices.lost.length > 0)
      return { tone: 'bad', text: msg('Your program did not get through. Run it again.') };
    if (this.showsHint && hint) return { tone: 'plain', text: hint };
    return this.#attempt.verdict ?? { tone: 'plain', text: goal || msg('Collect every jewel.') };
  }

  #words(): TemplateResult {
    const { size, isPython, challenge, execution } = this.#attempt;
    const { tone, text } = this.#message();
    return html`<div class="words">
      <p role="status" class=${tone} tabindex="0" dir="auto">${text}</p>
      <p class="aside">
        ${isPython ? msg(str`Lines: ${size}`) : msg(str`Blocks: ${size}`)}${challenge.par ? ` · ${msg(str`par ${challenge.par}`)}` : ''}
        ${execution.energy === null ? nothing : html`<b>${msg('Energy')}: ${execution.energy}</b>`}
      </p>
    </div>`;
  }

  #buttons(): TemplateResult {
    const attempt = this.#attempt;
    const { execution, maps, id } = attempt;
    const place = maps.findIndex(({ seed }) => seed === execution.drawn.seed);
    const { challenges } = this.round;
    const next = attempt.hasSolved ? challenges[challenges.indexOf(id) + 1] : undefined;
    const advance = (way: 'play' | 'step'): void => {
      this.showsHint = false;
      void attempt.advance(way);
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
                @click=${() => attempt.showMap(execution.drawn)}
              >
                ${icon('reset')}
              </button>
              <button
                data-repeats
                @click=${() => attempt.showMap(maps[(place + 1) % maps.length] ?? execution.drawn)}
              >
                ${msg(str`Map ${place + 1}/${maps.length}`)}
              </button>`
      }
    </div>`;
  }
}
