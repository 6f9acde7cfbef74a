import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { runningActivity } from '../../shared/activities/running.ts';
import { BOUNDS, DEFAULTS, type Activity, type StartActivity } from '../../shared/activities/state.ts';
import { activityName } from '../activities/words.ts';
import { choice, numberField, toggle } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { RoomView } from '../components/view.ts';

/** Starts an activity with one button. Its settings are there for whoever wants them. */
@customElement('gr-launcher')
export class Launcher extends RoomView {
  @state() private isPreparing = false;
  @state() private fromPresent = false;
  @state() private seconds: number = DEFAULTS.rescue.seconds;
  @state() private rescue: { obstacles: number; epochs: number } = DEFAULTS.rescue;
  @state() private predict: { seconds: number; epochs: number } = DEFAULTS.predict;

  override render(): TemplateResult | typeof nothing {
    const { room } = this.session.connection;
    if (runningActivity(room)) return nothing;
    const isOcean = room.board.game === 'ocean';
    const kinds: Activity['kind'][] = isOcean ? ['rescue', 'predict'] : ['race'];
    const minutes = [1, 2, 3, 5, 10, 15].map((count) => [count * 60, msg(str`${count} min`)] as const);
    return html`<section class="card">
      <h2>${msg('Everyone plays')}</h2>
      <div class="row">
        ${kinds.map(
          (kind) =>
            html`<button ?disabled=${this.isPreparing} @click=${() => this.#start(kind)}>
              ${icon(kind === 'predict' ? 'eye' : 'flag')}${activityName(kind)}
            </button>`,
        )}
      </div>
      ${isOcean && this.session.selected === undefined ? html`<p class="aside">${msg('For Predict, tap an animal first.')}</p>` : nothing}
      <details>
        <summary>${msg('Options')}</summary>
        <h3>${activityName(isOcean ? 'rescue' : 'race')}</h3>
        ${choice(msg('Time'), minutes, this.seconds, (seconds) => (this.seconds = seconds))}
        ${toggle(msg('Use the present board'), this.fromPresent, (isOn) => (this.fromPresent = isOn))}
        ${isOcean ? this.#oceanOptions() : nothing}
      </details>
    </section>`;
  }

  #oceanOptions(): TemplateResult {
    const { rescue, predict } = this;
    return html`
      ${numberField(msg('Obstacles'), rescue.obstacles, BOUNDS.obstacles, (obstacles) => (this.rescue = { ...rescue, obstacles }))}
      ${numberField(msg('Epochs'), rescue.epochs, BOUNDS.rescueEpochs, (epochs) => (this.rescue = { ...rescue, epochs }))}
      <h3>${activityName('predict')}</h3>
      ${numberField(msg('Epochs ahead'), predict.epochs, BOUNDS.predictEpochs, (epochs) => (this.predict = { ...predict, epochs }))}
      ${numberField(msg('Seconds'), predict.seconds, BOUNDS.seconds, (seconds) => (this.predict = { ...predict, seconds }))}
    `;
  }

  #commandFor(activity: Activity['kind']): StartActivity {
    const type = 'start-activity';
    const contest = { seconds: this.seconds, from: this.fromPresent ? 'present' : 'fresh' } as const;
    if (activity === 'race') return { type, activity, ...contest };
    if (activity === 'rescue')
      return { type, activity, ...contest, obstacles: this.rescue.obstacles, epochs: this.rescue.epochs };
    const { state: board } = this.session.connection;
    const animal =
      board.game === 'ocean' ? board.animals.find(({ id }) => id === this.session.selected) : undefined;
    return { type, activity, ...this.predict, animal: animal?.id };
  }

  async #start(kind: Activity['kind']): Promise<void> {
    this.isPreparing = true;
    await this.session.send(this.#commandFor(kind));
    this.isPreparing = false;
  }
}
