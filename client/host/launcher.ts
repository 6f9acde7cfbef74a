import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import {
  ACTIVITY_NAMES,
  activityModel,
  type ActivityName,
  type StartActivity,
} from '../../shared/activities/models.ts';
import type { Board } from '../../shared/games/models.ts';
import { runningActivity } from '../../shared/room/state.ts';
import type { ActivityView } from '../activities/activity-view.ts';
import { checkFields } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { activityView } from '../room/views.ts';
import type { Notice } from '../session/notices.ts';
import { SessionView } from '../session/session-view.ts';

/** The activities that can start on a board, those of its own game first. */
function activitiesFor(board: Board): ActivityView[] {
  const isOthers = (name: ActivityName): number => Number(activityModel(name).game !== board.game);
  return [...ACTIVITY_NAMES]
    .sort((a, b) => isOthers(a) - isOthers(b))
    .flatMap((name) => activityView(name) ?? [])
    .filter((view) => view.startsOn?.(board) ?? true);
}

/** Starts an activity with one button. Its settings are there for whoever wants them. */
@customElement('gr-launcher')
export class Launcher extends SessionView {
  @state() private isPreparing = false;
  /** On a phone the status is out of sight from here, so a refusal is repeated. */
  @state() private refusal: Notice | undefined;
  /** The commands whose options the host has changed. */
  @state() private commands: Partial<Record<ActivityName, StartActivity>> = {};

  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { room } = session.connection;
    const views = activitiesFor(room.board);
    if (runningActivity(room) || views.length === 0) return nothing;
    const advice = views.map((view) => view.advice?.(session)).filter(Boolean);
    const remember = (command: StartActivity): void => {
      this.commands = { ...this.commands, [command.activity]: command };
    };
    return html`<section class="card">
      <h2>${msg('Everyone plays')}</h2>
      <div class="row">
        ${views.map(
          (view) =>
            html`<button ?disabled=${this.isPreparing} @click=${() => this.#start(view)}>
              ${icon(view.icon)}${view.name()}
            </button>`,
        )}
      </div>
      ${this.refusal && this.refusal === session.notices.latest ? html`<p class="problem">${this.refusal.text()}</p>` : nothing}
      ${advice.map((line) => html`<p class="aside">${line}</p>`)}
      <details>
        <summary>${msg('Options')}</summary>
        ${views.map(
          (view) =>
            html`<section data-activity=${view.firstCommand.activity}>
              <h3>${view.name()}</h3>
              ${view.options(this.#commandOf(view), remember, activityModel(view.firstCommand.activity).game === room.board.game)}
            </section>`,
        )}
      </details>
    </section>`;
  }

  #commandOf({ firstCommand }: ActivityView): StartActivity {
    return this.commands[firstCommand.activity] ?? firstCommand;
  }

  async #start(view: ActivityView): Promise<void> {
    const command = this.#commandOf(view);
    if (!checkFields(this.querySelector(`[data-activity=${command.activity}]`))) return;
    this.isPreparing = true;
    const code = await this.session.send(view.complete?.(command, this.session) ?? command);
    if (code && view.explainRefusal?.(code, command))
      this.session.notices.show({ code, text: () => view.explainRefusal?.(code, command) ?? '' });
    this.refusal = code && this.session.notices.latest;
    this.isPreparing = false;
  }
}
