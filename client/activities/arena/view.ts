import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { ARENA_SECONDS, type ArenaRound, type StartArena } from '../../../shared/activities/arena/model.ts';
import { Lazy } from '../../components/lazy.ts';
import { seedField } from '../../components/option-fields.ts';
import { jewelsHowTo } from '../../games/jewels/how-to.ts';
import type { Session } from '../../session/session.ts';
import type { ActivityView } from '../activity-view.ts';
import { timeChoice } from '../puzzle-controls.ts';
import { arenaCommentator } from './commentator.ts';
import { stageArena } from './stage.ts';
import { topFive } from './top-five.ts';

const COCKPIT = new Lazy(() => import('./cockpit.ts'));

function isPlayersResult({ connection }: Session, { results }: ArenaRound): boolean {
  return !!results && connection.role === 'play' && connection.seat !== null;
}

/** Arena in the pages. */
export const arenaView: ActivityView<ArenaRound, StartArena> = {
  name: () => msg('Arena'),
  icon: 'people',
  blurb: () => msg('Everyone’s robot is on one map, after the same jewels.'),
  scoreName: () => msg('Bag value'),
  markRule: () => msg('The mark is the value of the bag, out of 10 for each second of the round.'),
  task: () => msg('Get to the jewels first. Recharge at trees.'),
  facts: () => '',
  progress: () => '',
  playerControls: () => nothing,
  workspace: (session, round) =>
    COCKPIT.render(() => html`<gr-cockpit .session=${session} .round=${round}></gr-cockpit>`),
  // On a phone, a map that stands still would keep the result out of sight.
  middle: (session, round) =>
    isPlayersResult(session, round)
      ? COCKPIT.render(({ result }) => result(session, round), nothing)
      : undefined,
  gauge(session, round) {
    const { board, reveal } = session;
    if (board.game !== 'arena' || isPlayersResult(session, round)) return nothing;
    // The podium has no place for the computer.
    return !round.results || reveal || board.robots.some(({ seat }) => seat === null)
      ? topFive(session, board)
      : nothing;
  },
  stage: stageArena,
  commentator: arenaCommentator,
  isCommentedForAll: true,
  howTo: jewelsHowTo,
  status: () => ({ prompt: '', rules: '', remark: '' }),
  finalBoard: ({ closing }) => closing ?? undefined,
  finishLabel: () => msg('Finish now'),
  firstCommand: { type: 'start-activity', activity: 'arena', seconds: ARENA_SECONDS },
  options: (command, onChange) =>
    html`${timeChoice(command.seconds, (seconds) => onChange({ ...command, seconds }))}
    ${seedField(command.seed, (seed) => onChange({ ...command, seed }))}`,
};
