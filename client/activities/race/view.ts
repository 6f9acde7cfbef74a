import { msg, str } from '@lit/localize';
import { nothing } from 'lit';
import {
  raceModel,
  type Race,
  type RaceMark,
  type StartRace,
} from '../../../shared/activities/race/model.ts';
import type { OwnBoard } from '../../sdk/own-board.ts';
import type { ActivityView } from '../activity-view.ts';
import { contestOptions, contestProgress } from '../contest-controls.ts';

function task(): string {
  return msg('Collect every jewel in the fewest commands. Speed does not count.');
}

function progress({ own }: OwnBoard): string {
  return msg(str`Commands: ${own.commands}`);
}

/** Race in the pages. Its Undo and Start over buttons are on the robot's pad. */
export const raceView: ActivityView<Race, StartRace> = {
  name: () => msg('Race'),
  icon: 'flag',
  scoreName: () => msg('Commands'),
  partialMark: ({ bagValue }: RaceMark) => (bagValue ? msg(str`bag ${bagValue}`) : undefined),
  task,
  facts: () => '',
  progress: (session) => contestProgress(session, progress),
  playerControls: () => nothing,
  status({ connection: { ownBoard } }, _race, lines) {
    if (!ownBoard) return lines;
    return {
      ...lines,
      rules: '',
      prompt: lines.isEnding ? msg('Undo, or start over, to try again.') : task(),
    };
  },
  finishLabel: () => msg('Finish now'),

  firstCommand: { type: 'start-activity', activity: 'race', seconds: raceModel.defaults.seconds },
  options: contestOptions,
};
