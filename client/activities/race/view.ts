import { msg, str } from '@lit/localize';
import { nothing } from 'lit';
import {
  raceModel,
  type Race,
  type RaceMark,
  type StartRace,
} from '../../../shared/activities/race/model.ts';
import { modelOf } from '../../../shared/games/models.ts';
import type { OwnBoard } from '../../sdk/own-board.ts';
import type { ActivityView } from '../activity-view.ts';
import { contestControls, contestOptions } from '../contest-controls.ts';

function task(): string {
  return msg('Collect every jewel in the fewest commands. Speed does not count.');
}

function progress({ own }: OwnBoard): string {
  return msg(str`Commands: ${own.commands}`);
}

/** Race in the pages. Its Undo button is on the robot's pad. */
export const raceView: ActivityView<Race, StartRace> = {
  name: () => msg('Race'),
  icon: 'flag',
  scoreName: () => msg('Commands'),
  partialMark: ({ bagValue }: RaceMark) => (bagValue ? msg(str`bag ${bagValue}`) : undefined),
  task,
  facts: () => '',
  playerControls: (session) => contestControls(session, () => nothing, progress),
  stage({ connection: { ownBoard }, canAct, board }, _race, content) {
    if (!ownBoard || !canAct || modelOf(board).ending(board)) return content;
    return { ...content, status: ownBoard.own.commands === 0 ? task() : progress(ownBoard) };
  },
  finishLabel: () => msg('Finish now'),

  firstCommand: { type: 'start-activity', activity: 'race', seconds: raceModel.defaults.seconds },
  options: contestOptions,
};
