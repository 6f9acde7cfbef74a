import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import {
  RESCUE_BOUNDS,
  RESCUE_DEFAULTS,
  type Rescue,
  type StartRescue,
} from '../../../shared/activities/rescue/model.ts';
import { turnOf } from '../../../shared/games/models.ts';
import { numberField } from '../../components/fields.ts';
import { icon } from '../../components/icons.ts';
import type { OwnBoard } from '../../sdk/own-board.ts';
import type { Session } from '../../session/session.ts';
import type { ActivityView } from '../activity-view.ts';
import { contestOptions, contestProgress } from '../contest-controls.ts';

function task({ epochs }: Rescue): string {
  return msg(str`Place obstacles, then run. Keep the most sea lions alive for ${epochs} epochs.`);
}

function runButton(session: Session, rescue: Rescue, { own, state }: OwnBoard): TemplateResult {
  if (turnOf(state) >= rescue.epochs) {
    return html`<button class="primary" @click=${() => session.act({ type: 'undo' })}>
      ${icon('undo')}${msg('Try again')}
    </button>`;
  }
  const isRunning = own.epochsPerSecond !== null;
  return html`<button class="primary" @click=${() => session.act({ type: isRunning ? 'pause' : 'play' })}>
    ${icon(isRunning ? 'pause' : 'play')}${isRunning ? msg('Pause') : msg('Run')}
  </button>`;
}

function progress(rescue: Rescue, { state }: OwnBoard): string {
  const placed = state.game === 'ocean' ? state.obstacles.length - rescue.puzzle.obstacles.length : 0;
  return msg(str`Obstacles: ${placed} of ${rescue.obstacles}`);
}

const { seconds, obstacles, epochs } = RESCUE_DEFAULTS;

/** Rescue in the pages. */
export const rescueView: ActivityView<Rescue, StartRescue> = {
  name: () => msg('Rescue'),
  icon: 'flag',
  scoreName: () => msg('Sea lions'),
  task,
  facts: (_session, { survivors: { nothing: idle, computer } }) =>
    msg(str`Doing nothing saves ${idle}. The computer's try saves ${computer}.`),
  progress: (session, rescue) => contestProgress(session, (board) => progress(rescue, board)),
  playerControls(session, rescue) {
    const { ownBoard } = session.connection;
    return html`<div class="row buttons">
      ${ownBoard && runButton(session, rescue, ownBoard)}
      <button data-repeats @click=${() => session.act({ type: 'undo' })}>${msg('Undo')}</button>
      <button @click=${() => session.act({ type: 'reset' })}>${msg('Start over')}</button>
    </div>`;
  },
  status: ({ connection }, rescue, lines) =>
    connection.ownBoard ? { ...lines, prompt: task(rescue), rules: '' } : lines,
  finishLabel: () => msg('Finish now'),

  explainRefusal(code, { from }) {
    if (code === 'too-large')
      return msg('That is too much for a Rescue. Use fewer animals, or fewer epochs.');
    return code === 'bad-command' && from === 'present'
      ? msg('The present ocean has no sea lions to rescue.')
      : undefined;
  },
  firstCommand: { type: 'start-activity', activity: 'rescue', seconds, obstacles, epochs },
  options: (command, onChange) => html`
    ${contestOptions(command, onChange)}
    ${numberField(msg('Obstacles'), command.obstacles, RESCUE_BOUNDS.obstacles, (count) => onChange({ ...command, obstacles: count }))}
    ${numberField(msg('Epochs'), command.epochs, RESCUE_BOUNDS.epochs, (count) => onChange({ ...command, epochs: count }))}
  `,
};
