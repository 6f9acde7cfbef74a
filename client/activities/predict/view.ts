import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { SECONDS_BOUNDS } from '../../../shared/activities/state.ts';
import {
  possibleEnd,
  PREDICT_DEFAULTS,
  PREDICT_EPOCHS,
  type Predict,
  type Reveal,
  type StartPredict,
} from '../../../shared/activities/predict/model.ts';
import { applyToBoard, turnOf, type Board } from '../../../shared/games/models.ts';
import type { Animal } from '../../../shared/games/ocean/state.ts';
import { cellName } from '../../../shared/grid.ts';
import { admittedIds } from '../../../shared/room/state.ts';
import { waypoint } from '../../board/overlays.ts';
import { cross } from '../../board/drawing.ts';
import type { Overlay } from '../../board/scene.ts';
import { numberField } from '../../components/option-fields.ts';
import type { RulePicture, StageContent, StatusLines } from '../../games/game-view.ts';
import { oceanSketch } from '../../games/ocean/how-to.ts';
import type { Session } from '../../session/session.ts';
import type { ActivityView } from '../activity-view.ts';
import { firstBlock, stagePredict } from './stage.ts';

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

function answerOf({ answer }: Reveal): string {
  if (answer === 'starved') return msg('It starved.');
  return answer === 'eaten' ? msg('It was eaten.') : msg(str`It ended at ${cellName(answer)}.`);
}

function facts(session: Session, predict: Predict): string {
  const { reveal } = predict;
  if (!reveal) {
    const { wall, connection } = session;
    return predict.openWork
      ? ''
      : msg(str`Guesses so far: ${wall?.tookPart ?? 0} of ${admittedIds(connection.room).length}`);
  }
  const end = possibleEnd(predict, reveal.before);
  if (!end) return session.reveal ? '' : answerOf(reveal);
  const count = reveal.guesses.filter(({ guess }) => guess === end).length;
  const tally =
    end === 'eaten' ? msg(str`Guesses for "eaten": ${count}.`) : msg(str`Guesses for "starved": ${count}.`);
  return session.reveal ? tally : `${answerOf(reveal)} ${tally}`;
}

function progress({ work: { guess } }: Session): string {
  const said =
    typeof guess === 'object'
      ? cellName(guess)
      : guess && { eaten: msg('eaten'), starved: msg('starved') }[guess];
  return said ? msg(str`Your guess: ${said}`) : msg('No guess yet');
}

/** A tap on an animal only shows its jump, so its cell is guessed with a button. */
function playerControls(session: Session, predict: Predict): TemplateResult {
  const { board, work } = session;
  const end = board.game === 'ocean' && possibleEnd(predict, board);
  const animal = animalOn(session.board, session.selected);
  const cell = animal && { row: animal.row, col: animal.col };
  return html`<div class="row buttons">
    ${
      end
        ? html`<button
            aria-pressed=${work.guess === end}
            @click=${() => session.send({ type: 'guess', activityId: predict.id, guess: end })}
          >
            ${end === 'eaten' ? msg('It will be eaten') : msg('It will starve')}
          </button>`
        : nothing
    }
    ${cell ? html`<button class="primary" @click=${() => session.send({ type: 'guess', activityId: predict.id, guess: cell })}>${msg(str`Guess ${cellName(cell)}`)}</button>` : nothing}
  </div>`;
}

function isRight({ connection }: Session): boolean | undefined {
  const { mark = null } = connection.standing ?? {};
  return mark === null ? undefined : mark > 0;
}

function verdict(session: Session, reveal: Reveal): string {
  const wasRight = isRight(session);
  if (wasRight === undefined) return '';
  return `${wasRight ? msg('You were right!') : msg('Not this time.')} ${answerOf(reveal)}`;
}

function stage(session: Session, predict: Predict, content: StageContent): StageContent {
  const wasRight = predict.reveal && !session.reveal && isRight(session);
  return {
    ...stagePredict(session, predict, content),
    banner: wasRight ? { mood: 'victory', text: msg('You were right!') } : undefined,
  };
}

function howTo(): RulePicture[] {
  const ringed: Overlay = { type: 'ring', row: 1, col: 0 };
  return [
    {
      scene: oceanSketch(
        ['....', 's...', '....', '....'],
        [ringed, { type: 'arrow', row: 1, col: 0, path: { row: 1, col: 1 } }],
      ),
      text: msg('The ringed animal makes the same jump in every epoch.'),
    },
    {
      scene: oceanSketch(
        ['....', 's...', '....', '..#.'],
        [ringed, waypoint({ row: 2, col: 1 }, '1', '#fff'), cross({ row: 3, col: 2 }, '')],
      ),
      text: msg('It stays where it is if something is in the way.'),
    },
    {
      scene: oceanSketch(['....', 's...', '....', '..#.'], [ringed, { type: 'target', row: 2, col: 1 }]),
      text: msg('Tap the cell where it will be. An exact guess earns a point.'),
    },
  ];
}

function status(session: Session, predict: Predict, lines: StatusLines): StatusLines {
  const { reveal } = predict;
  if (reveal) {
    const remark =
      (!session.reveal && firstBlock(reveal, predict.animal)) ||
      msg('Circles number the epochs. Squares count the guesses.');
    return { ...lines, prompt: session.reveal ? '' : verdict(session, reveal), remark };
  }
  const remark = session.selected === undefined ? '' : lines.remark;
  if (!session.writes || session.connection.seat === null) return { prompt: '', rules: '', remark };
  return {
    prompt: task(predict, session.board),
    rules: '',
    remark: remark || msg('Tap water to guess, or an animal to see its jump.'),
  };
}

/** Predict in the pages. */
export const predictView: ActivityView<Predict, StartPredict> = {
  name: () => msg('Predict'),
  icon: 'eye',
  blurb: () => msg('Everyone guesses where one animal of this ocean will be.'),
  scoreName: () => msg('Points'),
  markRule: () => msg('The mark is 100 for the exact answer, and 0 for any other.'),
  openWork: 'make-up',
  task,
  facts,
  progress,
  playerControls,
  status,
  stage,
  howTo,
  lastTurns: ({ reveal }) => (reveal ? { start: reveal.before, deltas: reveal.deltas } : undefined),
  finalBoard: ({ reveal, asked }) => asked ?? reveal?.deltas.reduce<Board>(applyToBoard, reveal.before),
  finishLabel: () => msg('Reveal'),

  firstCommand: { type: 'start-activity', activity: 'predict', ...PREDICT_DEFAULTS },
  options: (command, onChange) => html`
    ${numberField(msg('Epochs ahead'), command.epochs, PREDICT_EPOCHS, (epochs) => onChange({ ...command, epochs }))}
    ${numberField(msg('Seconds'), command.seconds ?? undefined, SECONDS_BOUNDS, (seconds) => onChange({ ...command, seconds }), { word: msg('no timer'), onEmpty: () => onChange({ ...command, seconds: null }) })}
  `,
  startsOn: ({ game }) => game === 'ocean',
  advice({ connection, selected }) {
    const animal = animalOn(connection.state, selected);
    return animal
      ? msg(str`Predict will ask about the animal at ${cellName(animal)}.`)
      : msg('Predict picks any animal, unless you tap one on this page first.');
  },
  explainRefusal: (code) =>
    code === 'bad-command' ? msg('There is no animal left to ask about.') : undefined,
  complete: (command, { connection, selected }) => ({
    ...command,
    animal: animalOn(connection.state, selected)?.id,
  }),
};
