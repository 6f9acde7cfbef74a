import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import {
  ACTIVITY_NAMES,
  activityModel,
  type ActivityName,
  type StartActivity,
} from '../../shared/activities/models.ts';
import { AFTER_BOUNDS, type Step } from '../../shared/room/lesson.ts';
import { HOST } from '../../shared/room/roles.ts';
import { exportScenario } from '../../shared/scenario/export.ts';
import { choice } from '../components/fields.ts';
import { numberField, toggle } from '../components/option-fields.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { activityView } from '../room/views.ts';
import type { Session } from '../session/session.ts';
import { isGameName } from '../../shared/games/models.ts';

/** A step that brings back the board on show, under the room's present rules. */
export function presentStep({ board, connection }: Session): Step {
  const { melt, budget, driving, epochsPerSecond, playersStep, playersRun, frozen } =
    connection.room.settings;
  // Who placed what means nothing in another room.
  const scenario: unknown = JSON.parse(exportScenario(board), (field, value: unknown) =>
    field === 'by' && value ? HOST : value,
  );
  return {
    ...(isGameName(board.game) && { board: { game: board.game, scenario } }),
    settings: { melt, budget, driving, epochsPerSecond, playersStep, playersRun, frozen },
  };
}

/** What a step does, in a few words. */
export function stepSummary({ board, activity, settings, after }: Step): string {
  return [
    board && GAME_VIEWS[board.game].appearance.name(),
    activity && activityView(activity.activity)?.name(),
    settings?.frozen && msg('Frozen'),
    settings?.playing && msg('Play'),
    after && msg(str`Goes on after ${after} s`),
  ]
    .filter(Boolean)
    .join(' · ');
}

function activityFields(step: Step, change: (step: Step) => void): TemplateResult {
  const { board, activity } = step;
  const names = ACTIVITY_NAMES.filter((name) => !board || activityModel(name).game === board.game);
  const view = activity && activityView(activity.activity);
  const set = (command: StartActivity | undefined): void => {
    if (!command) return change({ ...step, activity: undefined });
    const { type: _, ...settings } = command;
    change({ ...step, activity: settings });
  };
  return html`
    ${choice<ActivityName | undefined>(
      msg('Activity'),
      [[undefined, msg('none')], ...names.map((name) => [name, activityView(name)?.name() ?? name] as const)],
      activity?.activity,
      (name) => set(name && activityView(name)?.firstCommand),
    )}
    ${view?.options({ ...view.firstCommand, ...activity }, set, true, true)}
  `;
}

/** The fields of a step besides its prompt: its board with the settings, its activity, and its time. */
export function stepFields(session: Session, step: Step, change: (step: Step) => void): TemplateResult {
  const takePresent = (): void => {
    const fits = step.activity && activityModel(step.activity.activity).game === session.board.game;
    change({ ...step, ...presentStep(session), activity: fits ? step.activity : undefined });
  };
  const flag = (name: 'frozen' | 'playing', label: string): TemplateResult =>
    toggle(label, step.settings?.[name] ?? false, (isOn) =>
      change({ ...step, settings: { ...step.settings, [name]: isOn } }),
    );
  return html`
    <div class="row">
      <button @click=${takePresent}>${msg('Use the present board and settings')}</button>
      ${step.board ? html`<button @click=${() => change({ ...step, board: undefined })}>${msg('Keep the board of the step before')}</button>` : nothing}
    </div>
    ${flag('frozen', msg('Freeze players'))} ${flag('playing', msg('Let the board play by itself'))}
    ${activityFields(step, change)}
    ${numberField(
      step.activity
        ? msg('Go on by itself, so many seconds after the activity')
        : msg('Go on by itself, after so many seconds'),
      step.after,
      AFTER_BOUNDS,
      (after) => change({ ...step, after }),
      { word: msg('never'), onEmpty: () => change({ ...step, after: undefined }) },
    )}
  `;
}
