import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import {
  CHALLENGE_NAMES,
  type ChallengeName,
  type Code,
  type CodeScore,
  type StartCode,
} from '../../../shared/activities/code/model.ts';
import { cellsOnRoute } from '../../../shared/games/jewels/route.ts';
import { trail } from '../../board/overlays.ts';
import type { Overlay } from '../../board/scene.ts';
import { seedField, toggle } from '../../components/option-fields.ts';
import type { RulePicture } from '../../games/game-view.ts';
import { jewelsSketch } from '../../games/jewels/how-to.ts';
import { Lazy } from '../../components/lazy.ts';
import type { ActivityView } from '../activity-view.ts';
import { timeChoice } from '../puzzle-controls.ts';
import { challengeNumbers, isChallengeName, numberedTitle } from './challenge-words.ts';
import { codeStage } from './stage.ts';

const STUDENT_PROGRAM = new Lazy(() => import('./student-program.ts'));
const WORKBENCH = new Lazy(() => import('./workbench.ts'));

function task(): string {
  return msg('Program the robot to collect every jewel, also on maps that you have not seen.');
}

function howTo(): RulePicture[] {
  const route = (keys: string): Overlay[] => [
    trail(cellsOnRoute(keys, { row: 1, col: 0 }, 'from'), '#fff', 0.2),
  ];
  return [
    {
      scene: jewelsSketch(['####', '@.r.', '####', '####'], route('d')),
      text: msg('Drag blocks under the yellow one, and press Run. Drag a block back to remove it.'),
    },
    {
      scene: jewelsSketch(['####', '@..r', '####', '####'], route('dd')),
      text: msg('The same program must also clear maps that you have not seen.'),
    },
    {
      scene: jewelsSketch(['####', '@..#', '##.#', '##r#'], route('dds')),
      text: msg('Each solved challenge is a point. Fewer blocks break a tie.'),
    },
  ];
}

function options(command: StartCode, onChange: (command: StartCode) => void): TemplateResult {
  const chosen = command.challenges ?? CHALLENGE_NAMES;
  const choose = (name: ChallengeName, isOn: boolean): void => {
    const challenges = CHALLENGE_NAMES.filter((each) => (each === name ? isOn : chosen.includes(each)));
    onChange({ ...command, challenges: challenges.length > 0 ? challenges : chosen });
  };
  return html`${command.open ? nothing : timeChoice(command.seconds, (seconds) => onChange({ ...command, seconds }))}
  ${CHALLENGE_NAMES.map((name) => toggle(numberedTitle(name), chosen.includes(name), (isOn) => choose(name, isOn)))}
  ${seedField(command.seed, (seed) => onChange({ ...command, seed }))}`;
}

/** Code in the pages. Blockly loads only for those who program. */
export const codeView: ActivityView<Code, StartCode> = {
  name: () => msg('Code', { id: 'activity-code', desc: 'The activity in which students write programs.' }),
  icon: 'braces',
  blurb: () => msg('Everyone programs the robot in blocks, at their own pace.'),
  scoreName: () => msg('Solved'),
  markRule: () =>
    msg('The mark is the share of the challenges that are solved, in this round or before it began.'),
  openWork: 'any',
  challenges: {
    title: (name) => (isChallengeName(name) ? numberedTitle(name) : name),
    numbers: challengeNumbers,
    work: (session, whose) =>
      STUDENT_PROGRAM.render(
        () => html`<gr-student-program .session=${session} .whose=${whose}></gr-student-program>`,
      ),
  },
  tieBreak: ({ blocks = 0 }: CodeScore) => msg(str`Blocks: ${blocks}`),
  task,
  facts: () => '',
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
  options,
};
