import { msg, str } from '@lit/localize';
import type { Activity, Mark } from '../../shared/activities/state.ts';
import type { Board } from '../../shared/games/models.ts';
import { cellName } from '../../shared/grid.ts';

/** What an activity is called. */
export function activityName(kind: Activity['kind']): string {
  return { rescue: msg('Rescue'), race: msg('Race'), predict: msg('Predict') }[kind];
}

/** What the players have to do, in a sentence or two. */
export function taskOf(activity: Activity, board: Board): string {
  switch (activity.kind) {
    case 'rescue':
      return msg(
        str`Place obstacles, then run. Keep the most sea lions alive for ${activity.epochs} epochs.`,
      );
    case 'race':
      return msg('Collect every jewel in the fewest commands. Speed does not count.');
    case 'predict': {
      const animal =
        board.game === 'ocean' ? board.animals.find(({ id }) => id === activity.animal) : undefined;
      if (!animal || board.game !== 'ocean') return '';

      const jump = cellName({ row: animal.dRow, col: animal.dCol });
      return msg(
        str`The ringed animal is at ${cellName(animal)} and jumps by ${jump}. Where will it be at epoch ${board.epoch + activity.epochs}?`,
      );
    }
  }
}

/** What a score counts. */
export function scoreName(kind: Activity['kind']): string {
  return { rescue: msg('Sea lions'), race: msg('Commands'), predict: msg('Points') }[kind];
}

/** A mark in few characters. */
export function markText({ score, bagValue }: Mark): string {
  if (score !== null) return String(score);
  return bagValue ? msg(str`bag ${bagValue}`) : '–';
}
