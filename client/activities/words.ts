import { msg, str } from '@lit/localize';
import type { Activity, Mark } from '../../shared/activities/state.ts';
import type { Board } from '../../shared/games/models.ts';
import { cellName } from '../../shared/grid.ts';
import { oceanLook } from '../games/ocean/look.ts';

/** What an activity is called. */
export function activityName(kind: Activity['kind']): string {
  return { rescue: msg('Rescue'), race: msg('Race'), predict: msg('Predict') }[kind];
}

/** What the players have to do, in a sentence or two. */
export function taskOf(activity: Activity, board: Board): string {
  switch (activity.kind) {
    case 'rescue':
      return msg(str`Place obstacles, ${activity.obstacles} at most, then run. Keep the most sea lions alive until epoch ${activity.epochs}.`);
    case 'race':
      return msg('Collect every jewel in the fewest commands. Speed does not count.');
    case 'predict': {
      const animal = board.game === 'ocean' ? board.animals.find(({ id }) => id === activity.animal) : undefined;
      if (!animal || board.game !== 'ocean') return '';
      const kind = oceanLook.kindName(animal.kind);
      const jump = cellName({ row: animal.dRow, col: animal.dCol });
      return msg(str`It is epoch ${board.epoch}. Where will the ringed animal be at epoch ${board.epoch + activity.epochs}? (${kind} at ${cellName(animal)}, jump ${jump})`);
    }
  }
}

/** What a score counts. */
export function scoreName(kind: Activity['kind']): string {
  return { rescue: msg('Sea lions'), race: msg('Commands'), predict: msg('Points') }[kind];
}

/** A mark in few characters. */
export function markText({ score, bag }: Mark): string {
  if (score !== null) return String(score);
  return bag ? msg(str`bag ${bag}`) : '–';
}
