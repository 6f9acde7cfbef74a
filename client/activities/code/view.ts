import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Code, CodeScore, StartCode } from '../../../shared/activities/code/model.ts';
import { cellsOnRoute } from '../../../shared/games/jewels/route.ts';
import { trail } from '../../board/overlays.ts';
import type { Overlay } from '../../board/scene.ts';
import type { RulePicture } from '../../games/game-view.ts';
import { jewelsSketch } from '../../games/jewels/how-to.ts';
import { Lazy } from '../../components/lazy.ts';
import type { ActivityView } from '../activity-view.ts';
import { challengeNumbers, numberedTitle } from './challenge-words.ts';
import './options.ts';
import { codeStage } from './stage.ts';

const STUDENT_PROGRAM = new Lazy(() => import('./student-program.ts'));
const WORKBENCH = new Lazy(() => import('./workbench.ts'));

function task(): string {
  return msg('Program the robot to collect every jewel, also on maps that you have not seen.');
}

function howTo({ language }: Code): RulePicture[] {
  const route = (keys: string): Overlay[] => [
    trail(cellsOnRoute(keys, { row: 1, col: 0 }, 'from'), '#fff', 0.2),
  ];
  return [
    {
      scene: jewelsSketch(['####', '@.r.', '####', '####'], route('d')),
      text:
        language === 'python'
          ? msg('Write your program, and press Run. The light bulb lists what the robot can do.')
          : msg('Drag blocks under the yellow one, and press Run. Drag a block back to remove it.'),
    },
    {
      scene: jewelsSketch(['####', '@..r', '####', '####'], route('dd')),
      text: msg('The same program must also clear maps that you have not seen.'),
    },
    {
      scene: jewelsSketch(['####', '@..#', '##.#', '##r#'], route('dds')),
      text: msg('Each solved challenge is a point. Shorter programs break a tie.'),
    },
  ];
}

/** Code in the pages. Blockly and Python load only for those who program in them. */
export const codeView: ActivityView<Code, StartCode> = {
  name: () => msg('Code', { id: 'activity-code', desc: 'The activity in which students write programs.' }),
  icon: 'braces',
  blurb: () => msg('Everyone programs the robot in blocks or in Python, at their own pace.'),
  scoreName: () => msg('Solved'),
  markRule: () =>
    msg('The mark is the share of the challenges that are solved, in this round or before it began.'),
  openWork: 'any',
  challenges: {
    title: numberedTitle,
    numbers: challengeNumbers,
    work: (session, whose) =>
      STUDENT_PROGRAM.render(
        () => html`<gr-student-program .session=${session} .whose=${whose}></gr-student-program>`,
      ),
  },
  tieBreak: ({ blocks = 0 }: CodeScore, { language }) =>
    language === 'blocks' ? msg(str`Blocks: ${blocks}`) : msg(str`Lines: ${blocks}`),
  task,
  facts({ isHost }, { ownChallenges = {}, titles }) {
    const [id] = Object.entries(ownChallenges).find(([, own]) => own.mayBeHopeless) ?? [];
    return isHost && id
      ? msg(str`The computer found no way to solve “${titles?.[id]}”. Check its maps.`)
      : '';
  },
  progress: () => '',
  playerControls: () => nothing,
  howTo,
  middle: codeStage,
  fillsScreen: ({ showing }) => !!showing && 'runs' in showing,
  workspace: (session, round) =>
    session.work.work
      ? keyed(
          round.id,
          WORKBENCH.render(() => html`<gr-workbench .session=${session} .round=${round}></gr-workbench>`),
        )
      : html`<p class="aside">${msg('Loading…')}</p>`,
  status: ({ isHost }, { showing }) => ({
    prompt:
      isHost && !showing
        ? msg('Choose a name beside a challenge, to put that program on the projector.')
        : '',
    rules: '',
    remark: '',
  }),
  finishLabel: () => msg('Finish now'),
  firstCommand: { type: 'start-activity', activity: 'code', seconds: null },
  options: (command, onChange, _isOwnGame, isInLesson = false) =>
    html`<gr-code-options
      .command=${command}
      .onChange=${onChange}
      .isInLesson=${isInLesson}
    ></gr-code-options>`,
};
