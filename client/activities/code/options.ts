import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { BLOCK_CHALLENGES, CHALLENGE_NAMES } from '../../../shared/activities/code/built-in.ts';
import { OWN_LIMITS } from '../../../shared/activities/code/challenge.ts';
import type { Code, OwnChallenge, StartCode } from '../../../shared/activities/code/model.ts';
import { dialog } from '../../components/dialog.ts';
import { choice } from '../../components/fields.ts';
import { icon, iconButton } from '../../components/icons.ts';
import { Lazy } from '../../components/lazy.ts';
import { seedField, toggle } from '../../components/option-fields.ts';
import { View } from '../../components/view.ts';
import { timeChoice } from '../puzzle-controls.ts';
import { numberedTitle } from './challenge-words.ts';
import './options.css';

const CHALLENGE_EDITOR = new Lazy(() => import('./challenge-editor.ts'));

const FIRST_MAP = [
  'ME -- -- -- --',
  '-- -- -- -- --',
  '-- -- -- -- --',
  '-- -- -- -- --',
  '-- -- -- -- JR',
].join('\n');

function builtInFor(language: Code['language']): readonly string[] {
  return language === 'blocks' ? BLOCK_CHALLENGES : CHALLENGE_NAMES;
}

/** The options of Code. In a lesson, which keeps them, they include the teacher's own challenges. */
@customElement('gr-code-options')
export class CodeOptions extends View {
  @property({ attribute: false }) command!: StartCode;
  @property({ attribute: false }) onChange!: (command: StartCode) => void;
  @property({ attribute: false }) isInLesson = false;
  /** The id of the challenge that is being edited. */
  @state() private editing: string | undefined;

  get #language(): Code['language'] {
    return this.command.language ?? 'blocks';
  }

  get #chosen(): readonly (string | OwnChallenge)[] {
    return this.command.challenges ?? builtInFor(this.#language);
  }

  get #own(): OwnChallenge[] {
    return this.#chosen.filter((item) => typeof item !== 'string');
  }

  override render(): TemplateResult {
    const { command, onChange } = this;
    const languages = [
      ['blocks', msg('blocks')],
      ['python', 'Python'],
      ['any', msg('blocks or Python, as each student likes')],
    ] as const;
    const choose = (name: string, isOn: boolean): void =>
      this.#set([
        ...CHALLENGE_NAMES.filter((each) => (each === name ? isOn : this.#chosen.includes(each))),
        ...this.#own,
      ]);
    const offered = CHALLENGE_NAMES.filter(
      (name) => builtInFor(this.#language).includes(name) || this.#chosen.includes(name),
    );
    const edited = this.#own.find(({ id }) => id === this.editing);
    return html`
      ${command.open ? nothing : timeChoice(command.seconds, (seconds) => onChange({ ...command, seconds }))}
      ${choice<Code['language']>(msg('Students write'), languages, this.#language, (language) => onChange({ ...command, language }))}
      ${this.#own.map((own) => this.#ownRow(own))} ${this.#addition()}
      <div class="built-in">
        ${offered.map((name) => toggle(numberedTitle(name), this.#chosen.includes(name), (isOn) => choose(name, isOn)))}
      </div>
      <p class="problem" role="status">${this.#problem()}</p>
      ${seedField(command.seed, (seed) => onChange({ ...command, seed }))}
      ${edited ? dialog(msg('Your own challenge'), this.#editor(edited), () => (this.editing = undefined), 'wide') : nothing}
    `;
  }

  #problem(): string {
    if (this.#chosen.length === 0) return msg('Choose at least one challenge.');
    const unfit = this.#chosen.flatMap((item) =>
      typeof item === 'string' && !builtInFor(this.#language).includes(item) ? numberedTitle(item) : [],
    );
    return unfit.length > 0 ? msg(str`These need Python: ${unfit.join(', ')}.`) : '';
  }

  #set(challenges: readonly (string | OwnChallenge)[]): void {
    this.onChange({ ...this.command, challenges });
  }

  #addition(): TemplateResult {
    if (!this.isInLesson)
      return html`<p class="aside">
        ${msg('A challenge of your own is made in a step under Lessons. Ending that lesson offers to leave it open.')}
      </p>`;
    const add = (): void => {
      this.editing = `own-${crypto.getRandomValues(new Uint32Array(1)).join()}`;
      // Who has not picked among the built-in ones wants their own in their place.
      this.#set([
        ...(this.command.challenges ?? []),
        { id: this.editing, title: msg('My challenge'), maps: [FIRST_MAP] },
      ]);
    };
    return html`<button ?disabled=${this.#own.length >= OWN_LIMITS.inRound} @click=${add}>
      ${icon('plus')}${msg('Make a challenge of your own')}
    </button>`;
  }

  #ownRow(own: OwnChallenge): TemplateResult {
    const others = this.#chosen.filter((item) => item !== own);
    const remove = (): unknown =>
      confirm(msg(str`Delete the challenge “${own.title}” from this step?`)) &&
      this.onChange({ ...this.command, challenges: others.length > 0 ? others : undefined });
    return html`<div class="own-challenge">
      <button @click=${() => (this.editing = own.id)}>
        <bdi>${own.title}</bdi><span class="aside">${msg('Edit')}</span>
      </button>
      ${iconButton('erase', msg('Delete this challenge'), remove)}
    </div>`;
  }

  #editor(own: OwnChallenge): unknown {
    const onEdit = ({ detail }: CustomEvent<OwnChallenge>): void =>
      this.#set(this.#chosen.map((item) => (item === own ? detail : item)));
    return CHALLENGE_EDITOR.render(
      () =>
        html`<gr-challenge-editor
          .challenge=${own}
          .language=${this.#language}
          @edit=${onEdit}
        ></gr-challenge-editor>`,
    );
  }
}
