import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { SECONDS_BOUNDS } from '../../../shared/activities/activity.ts';
import {
  PREDICT_DEFAULTS,
  PREDICT_EPOCHS,
  type Predict,
  type StartPredict,
} from '../../../shared/activities/predict/model.ts';
import { turnOf, type Board } from '../../../shared/games/models.ts';
import type { Animal } from '../../../shared/games/ocean/state.ts';
import { cellName } from '../../../shared/grid.ts';
import { admitted } from '../../../shared/room/state.ts';
import { numberField } from '../../components/fields.ts';
import type { Session } from '../../session/session.ts';
import type { ActivityView } from '../activity-view.ts';
import { stagePredict } from './stage.ts';

function animalOn(board: Board, id: number | undefined): Animal | undefined {
  return board.game === 'ocean' ? board.animals.find((animal) => animal.id === id) : undefined;
}

function task(predict: Predict, board: Board): string {
  const animal = animalOn(board, predict.animal);
  if (!animal) return '';
  const jump = cellName({ row: animal.dRow, col: animal.dCol });
  return msg(
    str`The ringed animal is at ${cellName(animal)} and jumps by ${jump}. Where will it be at epoch ${turnOf(board) + predict.epochs}?`,
  );
}

function facts(session: Session, { reveal, guessed }: Predict): string {
  if (!reveal)
    return msg(str`Guesses so far: ${guessed.length} of ${admitted(session.connection.room).length}`);
  const eaten = msg(
    str`Guesses for "eaten": ${reveal.guesses.filter(({ guess }) => guess === 'eaten').length}.`,
  );
  if (session.reveal) return eaten;
  return `${reveal.answer === 'eaten' ? msg('It was eaten.') : msg(str`It ended at ${cellName(reveal.answer)}.`)} ${eaten}`;
}

function playerControls(session: Session): TemplateResult {
  const { guess } = session.connection.access;
  const said = guess === 'eaten' ? msg('eaten') : guess && cellName(guess);
  return html`<div class="row">
    <b role="status">${said ? msg(str`Your guess: ${said}`) : msg('No guess yet')}</b>
    <button aria-pressed=${guess === 'eaten'} @click=${() => session.send({ type: 'guess', guess: 'eaten' })}>
      ${msg('It will be eaten')}
    </button>
  </div>`;
}

/** Predict in the pages. */
export const predictView: ActivityView<Predict, StartPredict> = {
  name: () => msg('Predict'),
  icon: 'eye',
  scoreName: () => msg('Points'),
  task,
  facts,
  playerControls,
  stage: stagePredict,
  finishLabel: () => msg('Reveal'),

  firstCommand: { type: 'start-activity', activity: 'predict', ...PREDICT_DEFAULTS },
  options: (command, onChange) => html`
    ${numberField(msg('Epochs ahead'), command.epochs, PREDICT_EPOCHS, (epochs) => onChange({ ...command, epochs }))}
    ${numberField(msg('Seconds'), command.seconds, SECONDS_BOUNDS, (seconds) => onChange({ ...command, seconds }))}
  `,
  advice: ({ selected }) => (selected === undefined ? msg('For Predict, tap an animal first.') : ''),
  complete: (command, { connection, selected }) => ({
    ...command,
    animal: animalOn(connection.state, selected)?.id,
  }),
};
