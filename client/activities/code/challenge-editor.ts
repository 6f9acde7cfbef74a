import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { BLOCK_KINDS, OWN_LIMITS } from '../../../shared/activities/code/challenge.ts';
import type { Code, OwnChallenge } from '../../../shared/activities/code/model.ts';
import { valueOf } from '../../components/fields.ts';
import { Lazy } from '../../components/lazy.ts';
import { numberField, toggle } from '../../components/option-fields.ts';
import { View } from '../../components/view.ts';
import { keyword } from './block-words.ts';
import './challenge-editor.css';
import './challenge-maps.ts';
import './challenge-trial.ts';

const CODE_MIRROR = new Lazy(() => import('./python/editor.ts'));

type Part = 'maps' | 'task' | 'trial';

/** Makes a teacher's own challenge, in three parts. It emits `edit` with the whole of it after every change. */
@customElement('gr-challenge-editor')
export class ChallengeEditor extends View {
  @property({ attribute: false }) challenge!: OwnChallenge;
  @property({ attribute: false }) language!: Code['language'];
  @state() private shown: Part = 'maps';

  override render(): TemplateResult {
    const { challenge, shown: part } = this;
    const tab = (name: Part, label: string): TemplateResult =>
      html`<button aria-pressed=${part === name} @click=${() => (this.shown = name)}>${label}</button>`;
    const onChange = ({ detail }: CustomEvent<Partial<OwnChallenge>>): void => this.#edit(detail);
    // Par was found on other maps.
    const onRedraw = ({ detail }: CustomEvent<Partial<OwnChallenge>>): void =>
      this.#edit({ ...detail, par: undefined });
    return html`<div class="row">
        ${tab('maps', msg('1. Draw the maps'))}${tab('task', msg('2. Set the task'))}${tab('trial', msg('3. Solve it'))}
      </div>
      ${part === 'maps' ? html`<gr-challenge-maps .challenge=${challenge} @edit=${onRedraw}></gr-challenge-maps>` : nothing}
      ${part === 'task' ? this.#task() : nothing}
      <gr-challenge-trial
        ?hidden=${part !== 'trial'}
        .isOnShow=${part === 'trial'}
        .challenge=${challenge}
        .language=${this.language}
        @edit=${onChange}
      ></gr-challenge-trial>
      <div class="row">
        <p class="aside">${msg('Every change is saved in the lesson.')}</p>
        <button @click=${() => this.closest('dialog')?.close()}>${msg('Done')}</button>
      </div>`;
  }

  #edit(changes: Partial<OwnChallenge>): void {
    this.dispatchEvent(new CustomEvent('edit', { detail: { ...this.challenge, ...changes } }));
  }

  #task(): TemplateResult {
    const { challenge, language } = this;
    const { blocks = BLOCK_KINDS, starter = '', par } = challenge;
    const words = (field: 'title' | 'goal' | 'hint', label: string, most: number): TemplateResult =>
      html`<label class="field stacked"
        ><span>${label}</span>
        <input
          dir="auto"
          maxlength=${most}
          .value=${live(challenge[field] ?? '')}
          @input=${(event: Event) => this.#edit({ [field]: valueOf(event).replace(/[\0\p{Cs}]/gu, '') })}
        />
      </label>`;
    const offer = (kind: (typeof BLOCK_KINDS)[number], isOn: boolean): void =>
      this.#edit({ blocks: BLOCK_KINDS.filter((each) => (each === kind ? isOn : blocks.includes(each))) });
    const starterEditor = (): TemplateResult =>
      html`<gr-python-editor
        label=${msg('The Python with which students begin')}
        .source=${starter}
        @edit=${({ detail }: CustomEvent<string>) => this.#edit({ starter: detail || undefined })}
      ></gr-python-editor>`;
    return html`<div class="task">
      ${words('title', msg('Title'), OWN_LIMITS.title)}${words('goal', msg('Goal'), OWN_LIMITS.words)}${words('hint', msg('Hint'), OWN_LIMITS.words)}
      ${
        language === 'python'
          ? nothing
          : html`<fieldset>
              <legend>${msg('The blocks on offer')}</legend>
              ${BLOCK_KINDS.map((kind) => toggle(keyword(kind), blocks.includes(kind), (isOn) => offer(kind, isOn)))}
            </fieldset>`
      }
      ${
        language === 'blocks'
          ? nothing
          : html`<p>${msg('The Python with which students begin')}</p>
              <div class="starter">${CODE_MIRROR.render(starterEditor)}</div>`
      }
      ${numberField(msg('Par'), par, [1, 1000], (size) => this.#edit({ par: size }), { word: msg('none'), onEmpty: () => this.#edit({ par: undefined }) })}
    </div>`;
  }
}
