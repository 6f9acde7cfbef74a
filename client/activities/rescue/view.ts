import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import {
  RESCUE_BOUNDS,
  RESCUE_DEFAULTS,
  type Rescue,
  type StartRescue,
} from '../../../shared/activities/rescue/model.ts';
import type { Tile } from '../../../shared/activities/wall.ts';
import { turnOf } from '../../../shared/games/models.ts';
import { sameCell } from '../../../shared/grid.ts';
import { waypoint } from '../../board/overlays.ts';
import { DANGER } from '../../board/drawing.ts';
import type { Figure, Overlay, Scene } from '../../board/scene.ts';
import { numberField } from '../../components/option-fields.ts';
import { icon } from '../../components/icons.ts';
import type { RulePicture, StatusLines } from '../../games/game-view.ts';
import { oceanSketch } from '../../games/ocean/how-to.ts';
import type { OwnBoard } from '../../sdk/own-board.ts';
import { Lazy } from '../../components/lazy.ts';
import type { Session } from '../../session/session.ts';
import type { ActivityView } from '../activity-view.ts';
import { puzzleOptions, puzzleProgress, showsFinale } from '../puzzle-controls.ts';
import { catchesOnShow, stageRescue } from './stage.ts';

function task({ epochs }: Rescue): string {
  return msg(str`Place obstacles, then run. Keep the most sea lions alive for ${epochs} epochs.`);
}

function runButton(session: Session, rescue: Rescue, { own, state }: OwnBoard): TemplateResult {
  if (turnOf(state) >= rescue.epochs) {
    return html`<button class="primary" @click=${() => session.act({ type: 'undo' })}>
      ${icon('undo')}${msg('Move the ice')}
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

function status(session: Session, rescue: Rescue, lines: StatusLines): StatusLines {
  const marks =
    catchesOnShow(session, rescue).length > 0
      ? msg('Each red number is the epoch at which a sea lion was caught there.')
      : '';
  if (!session.ownBoard) return { ...lines, remark: showsFinale(session, rescue) ? '' : marks };
  const isOver = turnOf(session.board) >= rescue.epochs;
  return {
    prompt:
      isOver && marks ? msg('Move your ice into the path of the orca that catches most.') : task(rescue),
    rules: '',
    remark: lines.remark || marks,
  };
}

/** Every tile has the same animals, so it is the player's ice that stands out. */
function tile(
  { puzzle, epochs }: Rescue,
  { turn = 0 }: Tile,
  scene: Scene,
  hue: number,
): { scene: Scene; progress: number } {
  const isOwnIce = (figure: Figure): boolean =>
    figure.id.startsWith('obstacle') && !puzzle.obstacles.some((given) => sameCell(given, figure));
  const ice = scene.figures
    .filter(isOwnIce)
    .map((figure) => ({ ...figure, tint: hue, scale: Math.max(1, scene.cols / 5) }));
  const others = scene.figures
    .filter((figure) => !isOwnIce(figure))
    .map((figure) => ({ ...figure, faint: true }));
  return { scene: { ...scene, figures: [...others, ...ice] }, progress: turn / epochs };
}

function howTo(): RulePicture[] {
  const jump: Overlay = { type: 'arrow', row: 1, col: 0, path: { row: 0, col: 2 } };
  return [
    {
      scene: oceanSketch(['....', 'O.#.', '....', '.s.s'], [jump]),
      text: msg('Place your ice where an orca would land. That orca is then stuck.'),
    },
    {
      scene: oceanSketch(
        ['...O', '....', '.s..', '...s'],
        [waypoint({ row: 0, col: 1 }, '4', DANGER), waypoint({ row: 2, col: 3 }, '9', DANGER)],
      ),
      text: msg('Press Run. Red numbers show where and when sea lions were caught.'),
    },
    {
      scene: oceanSketch(['.#.O', '....', 's.s.', '.s.s']),
      text: msg('Move the ice and run again. Your best run counts.'),
    },
  ];
}

const FINALE = new Lazy(() => import('./finale.ts'));

const { seconds, obstacles, epochs } = RESCUE_DEFAULTS;

/** Rescue in the pages. */
export const rescueView: ActivityView<Rescue, StartRescue> = {
  name: () => msg('Rescue'),
  icon: 'buoy',
  blurb: () => msg('Everyone places ice on their own copy of one ocean, to save the most sea lions.'),
  scoreName: () => msg('Sea lions'),
  markRule: () =>
    msg(
      'The mark runs from 0, for as many sea lions as doing nothing saves, to 100, for as many as the computer saves.',
    ),
  openWork: 'any',
  task,
  facts: (_session, { survivors: { nothing: idle, computer } }) =>
    msg(str`Doing nothing saves ${idle}. The computer's try saves ${computer}.`),
  progress: (session, rescue) => puzzleProgress(session, (board) => progress(rescue, board)),
  playerControls(session, rescue) {
    const { ownBoard } = session;
    return html`<div class="row buttons">
      ${ownBoard && runButton(session, rescue, ownBoard)}
      <button data-repeats @click=${() => session.act({ type: 'undo' })}>${msg('Undo')}</button>
      <button @click=${() => session.act({ type: 'reset' })}>${msg('Reset')}</button>
    </div>`;
  },
  status,
  stage: stageRescue,
  tile,
  howTo,
  middle: (session, rescue) =>
    showsFinale(session, rescue) &&
    FINALE.render(() => html`<gr-rescue-finale .session=${session} .activity=${rescue}></gr-rescue-finale>`),
  finishLabel: () => msg('Finish now'),

  explainRefusal(code, { from }) {
    if (code === 'wrong-game' && from === 'present')
      return msg(
        'Rescue counts survivors, so it cannot use a living ocean. Turn off “Use the present board”.',
      );
    if (code === 'too-large')
      return msg('That is too much for a Rescue. Use fewer animals, or fewer epochs.');
    return code === 'bad-command' && from === 'present'
      ? msg('The present ocean has no sea lions to rescue.')
      : undefined;
  },
  firstCommand: { type: 'start-activity', activity: 'rescue', seconds, obstacles, epochs },
  options: (command, onChange, isOwnGame) => html`
    ${puzzleOptions(command, onChange, isOwnGame)}
    ${numberField(msg('Obstacles'), command.obstacles, RESCUE_BOUNDS.obstacles, (count) => onChange({ ...command, obstacles: count }))}
    ${numberField(msg('Epochs'), command.epochs, RESCUE_BOUNDS.epochs, (count) => onChange({ ...command, epochs: count }))}
  `,
};
