import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import {
  RACE_LEVELS,
  RACE_SECONDS,
  type Race,
  type RaceScore,
  type StartRace,
} from '../../../shared/activities/race/model.ts';
import type { Tile } from '../../../shared/activities/wall.ts';
import { isCollectable, ITEMS } from '../../../shared/games/jewels/items.ts';
import { cellsOnRoute } from '../../../shared/games/jewels/route.ts';
import { HOME } from '../../../shared/games/jewels/state.ts';
import { indexOf } from '../../../shared/grid.ts';
import { trail } from '../../board/overlays.ts';
import type { Scene } from '../../board/scene.ts';
import { numberField } from '../../components/option-fields.ts';
import type { RulePicture } from '../../games/game-view.ts';
import { jewelsHowTo, jewelsSketch } from '../../games/jewels/how-to.ts';
import type { OwnBoard } from '../../sdk/own-board.ts';
import { Lazy } from '../../components/lazy.ts';
import type { Session } from '../../session/session.ts';
import type { ActivityView } from '../activity-view.ts';
import { puzzleOptions, puzzleProgress, showsFinale } from '../puzzle-controls.ts';

function task(): string {
  return msg('Collect every jewel in the fewest commands. Speed does not count.');
}

/** How many have finished, of those who are here or have played. */
function finishers({ wall, connection }: Session): string {
  if (!wall || wall.finished) return '';
  return msg(str`Finished: ${wall.scored} of ${Math.max(wall.tookPart, connection.presence.players)}`);
}

function progress({ own }: OwnBoard): string {
  return msg(str`Commands: ${own.commands}`);
}

/** The robot in its owner's colour, with the way that it came, and the share of the jewels that it has. */
function tile(
  { puzzle }: Race,
  { thumbnail = {}, route = '' }: Tile,
  scene: Scene,
  hue: number,
): { scene: Scene; progress: number } {
  const robot = scene.figures.find(({ id }) => id.startsWith('robot'));
  if (!robot) return { scene, progress: 0 };
  const jewels = puzzle.items.filter(({ kind }) => isCollectable(ITEMS[kind]));
  const left = jewels.filter((jewel) => thumbnail[jewel.kind]?.includes(indexOf(scene, jewel)));
  const figures = [
    ...scene.figures.filter((figure) => figure !== robot),
    { ...robot, tint: hue, scale: scene.cols / 5.5 },
  ];
  const overlays = [trail(cellsOnRoute(route, robot, 'to'), `hsl(${hue} 85% 45%)`, scene.cols / 22)];
  return { scene: { ...scene, figures, overlays }, progress: 1 - left.length / jewels.length };
}

function howTo(): RulePicture[] {
  const fewest = {
    scene: jewelsSketch(
      ['@...', '.#..', '...r', '....'],
      [trail(cellsOnRoute('ssdd', HOME, 'from'), '#fff', 0.2)],
    ),
    text: task(),
  };
  return [...jewelsHowTo().slice(1), fewest];
}

const FINALE = new Lazy(() => import('./finale.ts'));

/** Race in the pages. Its Undo and Reset buttons are on the robot's pad. */
export const raceView: ActivityView<Race, StartRace> = {
  name: () => msg('Race'),
  icon: 'flag',
  blurb: () => msg('Everyone drives their own robot through one map, in as few commands as they can.'),
  scoreName: () => msg('Commands'),
  scoreText: ({ score, bagValue }: RaceScore) =>
    score?.toString() ?? (bagValue ? msg(str`bag ${bagValue}`) : undefined),
  markRule: () =>
    msg(
      'Half of the mark is for the jewels collected, and half for finishing in as few commands as the computer.',
    ),
  openWork: 'any',
  task,
  facts: (session, { par }) =>
    `${msg(str`The computer takes ${par} commands.`)} ${session.ownBoard ? '' : finishers(session)}`,
  progress: (session) => puzzleProgress(session, progress),
  playerControls: () => nothing,
  tile,
  howTo,
  middle: (session, race) =>
    showsFinale(session, race) &&
    FINALE.render(() => html`<gr-race-finale .session=${session} .activity=${race}></gr-race-finale>`),
  status(session, _race, lines) {
    if (!session.ownBoard) return lines;
    return {
      ...lines,
      rules: '',
      prompt: lines.isEnding ? `${msg('Undo, or reset, to do better.')} ${finishers(session)}` : task(),
      remark: lines.remark || finishers(session),
    };
  },
  finishLabel: () => msg('Finish now'),

  firstCommand: { type: 'start-activity', activity: 'race', seconds: RACE_SECONDS },
  options: (command, onChange, isOwnGame) =>
    html`${puzzleOptions(command, onChange, isOwnGame)}
    ${command.from === 'present' ? nothing : numberField(msg('Level'), command.level ?? 1, RACE_LEVELS, (level) => onChange({ ...command, level }))}`,
};
