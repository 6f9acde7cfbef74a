import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import {
  ACTIVITY_NAMES,
  activityModel,
  type ActivityName,
  type StartActivity,
} from '../../shared/activities/models.ts';
import type { Board } from '../../shared/games/models.ts';
import type { ActivityView } from '../activities/activity-view.ts';
import { checkFields } from '../components/option-fields.ts';
import { icon } from '../components/icons.ts';
import { lostCommands } from '../room/lost-commands.ts';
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

/** The commands whose options the host has changed. They outlast the dialog. */
const chosenOptions = new Map<ActivityName, StartActivity>();

/** Starts an activity with one button. Its settings are there for whoever wants them. */
@customElement('gr-launcher')
export class Launcher extends SessionView {
  @state() private isPreparing = false;
  @state() private refusal: Notice | undefined;

  override render(): TemplateResult {
    const { session } = this;
    const { room } = session.connection;
    const views = activitiesFor(room.board);
    const refusal = this.refusal && this.refusal === session.notices.latest ? this.refusal.text() : '';
    return html`<ul class="launcher">
        ${views.map((view) => this.#offer(view))}
      </ul>
      <p class="problem" role="alert">${refusal || lostCommands(session)}</p>`;
  }

  #offer(view: ActivityView): TemplateResult {
    const { session } = this;
    const { activity } = view.firstCommand;
    const remember = (command: StartActivity): void => {
      chosenOptions.set(activity, command);
      this.requestUpdate();
    };
    return html`<li data-activity=${activity}>
      <button
        class="large"
        ?disabled=${this.isPreparing}
        aria-describedby="about-${activity}"
        @click=${() => this.#start(view)}
      >
        ${icon(view.icon)}${view.name()}
      </button>
      <p id="about-${activity}">${view.blurb()} <span class="aside">${view.advice?.(session)}</span></p>
      <details>
        <summary aria-label="${msg('Options')}: ${view.name()}">${msg('Options')}</summary>
        ${view.options(this.#commandOf(view), remember, activityModel(activity).game === session.connection.state.game)}
      </details>
    </li>`;
  }

  #commandOf({ firstCommand }: ActivityView): StartActivity {
    return chosenOptions.get(firstCommand.activity) ?? firstCommand;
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
    if (!code) this.closest('dialog')?.close();
  }
}
