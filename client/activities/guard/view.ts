import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { cellsToBlock, goalOf } from '../../../shared/activities/guard/keeping.ts';
import {
  GUARD_DEFAULTS,
  GUARD_EPOCHS,
  type Guard,
  type GuardScore,
  type Keeper,
  type StartGuard,
} from '../../../shared/activities/guard/model.ts';
import type { Ocean } from '../../../shared/games/ocean/state.ts';
import { cellName } from '../../../shared/grid.ts';
import { halo, leap, waypoint } from '../../board/overlays.ts';
import { DANGER } from '../../board/drawing.ts';
import { BRIGHT } from '../../board/painting.ts';
import type { Scene } from '../../board/scene.ts';
import { choice } from '../../components/fields.ts';
import { numberField, seedField } from '../../components/option-fields.ts';
import type { RulePicture, StatusLines } from '../../games/game-view.ts';
import { oceanAppearance } from '../../games/ocean/appearance.ts';
import { oceanSketch } from '../../games/ocean/how-to.ts';
import type { Session } from '../../session/session.ts';
import type { ActivityView } from '../activity-view.ts';
import { guardCommentator } from './commentator.ts';
import './gauge.ts';
import { fateOf, keeperOf, livingHerd, stageGuard, warningsFor } from './stage.ts';

function task({ target, epochs }: Guard): string {
  return msg(str`Together, keep ${target} sea lions alive for ${epochs} epochs.`);
}

function progress(session: Session, guard: Guard): string {
  const { board } = session;
  const keeper = keeperOf(session, guard);
  if (!keeper || board.game !== 'ocean')
    return session.connection.room.exhibit
      ? msg('Tap the water to join in.')
      : msg('Your sea lions come with the next epoch.');
  const alive = livingHerd(board, keeper).length;
  const wait = keeper.readyAt - board.epoch;
  const { saves = 0 }: GuardScore = session.connection.standing ?? { score: null };
  return `${msg(str`Your sea lions: ${alive} of ${keeper.herd.length}`)} · ${msg(str`Saves: ${saves}`)}\n${wait > 0 ? msg(str`Epochs until your next iceberg: ${wait}`) : msg('Your iceberg is ready')}`;
}

function promptOf(session: Session, guard: Guard, keeper: Keeper, ocean: Ocean): string {
  const [warning] = warningsFor(session, guard);
  const [cell] = warning ? cellsToBlock(ocean, warning) : [];
  const isBereft = livingHerd(ocean, keeper).length === 0;
  if (!warning || !cell) {
    if (keeper.readyAt > ocean.epoch) return msg('Wait for your next iceberg.');
    return isBereft
      ? msg('All of your sea lions are gone. Now help to guard the others.')
      : msg('Nothing to block just now. Keep your iceberg for when an orca comes.');
  }
  const block = msg(str`Block the orca at ${cellName(cell)}.`);
  if (!keeper.herd.includes(warning.prey))
    return `${isBereft ? msg('Yours are gone, but another sea lion needs you.') : msg('Another sea lion needs help.')} ${block}`;
  return `${warning.inEpochs === 1 ? msg('Danger in the next epoch!') : msg(str`Danger in ${warning.inEpochs} epochs!`)} ${block}`;
}

/** What the latest epoch has done for this player, or to them. */
function newsOf(session: Session, guard: Guard, keeper: Keeper, ocean: Ocean): string {
  const before = ocean.epoch > 0 && session.previousBoard.before(ocean);
  const hasLost =
    before && before.game === 'ocean' && livingHerd(before, keeper).length > livingHerd(ocean, keeper).length;
  const hasSaved = guard.saves.some(({ seat }) => seat === session.connection.seat);
  return [hasSaved && msg('You saved one!'), hasLost && msg('One of your sea lions was eaten.')]
    .filter(Boolean)
    .join(' ');
}

function status(session: Session, guard: Guard, lines: StatusLines): StatusLines {
  const { board } = session;
  const keeper = keeperOf(session, guard);
  if (board.game !== 'ocean') return lines;
  if (session.reveal) return { prompt: '', rules: '', remark: '' };
  if (guard.results) {
    const { alive, target } = goalOf(guard, board);
    const remark = `${fateOf(guard, board).text} · ${msg(str`${alive} alive · target ${target}`)}`;
    return { prompt: '', rules: '', remark, isEnding: true };
  }
  const news = keeper && newsOf(session, guard, keeper, board);
  const remark = news || (session.selected === undefined ? '' : lines.remark);
  return {
    prompt: keeper ? promptOf(session, guard, keeper, board) : '',
    rules: '',
    remark,
    isEnding: !!news,
  };
}

function howTo({ iceWait }: Guard): RulePicture[] {
  const mine = (scene: Scene): Scene => ({
    ...scene,
    figures: scene.figures.map((figure) =>
      figure.sprite === oceanAppearance.sprites['sea-lion'] ? { ...figure, below: halo(320) } : figure,
    ),
  });
  const path = [
    leap({ row: 0, col: 0 }, { row: 3, col: 3 }, DANGER),
    waypoint({ row: 1, col: 1 }, '1', BRIGHT),
    waypoint({ row: 2, col: 2 }, '2', BRIGHT),
  ];
  return [
    {
      scene: mine(oceanSketch(['s...', '...s', '....', '.s..'])),
      text: msg('Three sea lions wear your colour. Everyone wins or loses together.'),
    },
    {
      scene: mine(oceanSketch(['O...', '....', '....', '...s'], path)),
      text: msg('When one is in danger, you see the hunter’s path.'),
    },
    {
      scene: mine(oceanSketch(['O...', '.#..', '....', '...s'])),
      text: msg(str`Tap a yellow cell. Your iceberg stands for 2 epochs, and the next takes ${iceWait}.`),
    },
  ];
}

/** Guard in the pages. */
export const guardView: ActivityView<Guard, StartGuard> = {
  name: () => msg('Guard'),
  icon: 'shield',
  blurb: () => msg('The class defends one ocean together, with an iceberg each.'),
  scoreName: () => msg('Saves'),
  scoreText: ({ score, saves = 0 }: GuardScore) => (score === null ? undefined : String(saves)),
  tieBreak: ({ score }) => msg(str`Sea lions: ${score}`),
  markRule: () =>
    msg(
      'The mark is the sea lions that a player’s ice has saved, out of the icebergs that the round gave them.',
    ),
  task,
  facts: () => '',
  progress,
  playerControls: () => nothing,
  gauge: (session, guard) => html`<gr-guard-gauge .session=${session} .round=${guard}></gr-guard-gauge>`,
  stage: stageGuard,
  commentator: guardCommentator,
  status,
  howTo,
  advice: ({ connection }) =>
    connection.room.seats.length < 2
      ? msg('Start Guard once everyone has joined, since its ocean is made for those who are there.')
      : '',
  finalBoard: ({ closing }) => closing ?? undefined,
  finishLabel: () => msg('Finish now'),
  firstCommand: { type: 'start-activity', activity: 'guard', ...GUARD_DEFAULTS },
  options: (command, onChange) => html`
    ${numberField(msg('Epochs'), command.epochs, GUARD_EPOCHS, (epochs) => onChange({ ...command, epochs }))}
    ${choice(
      msg('One epoch every'),
      [8, 4, 2].map((seconds) => [1 / seconds, msg(str`${seconds} seconds`)] as const),
      command.epochsPerSecond,
      (epochsPerSecond) => onChange({ ...command, epochsPerSecond }),
    )}
    ${seedField(command.seed, (seed) => onChange({ ...command, seed }))}
  `,
};
