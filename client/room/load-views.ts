import { ACTIVITY_NAMES } from '../../shared/activities/models.ts';
import { ACTIVITY_VIEWS } from '../activities/registry.ts';
import { Lazy } from '../components/lazy.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import type { Session } from '../session/session.ts';

/** The elements that every activity needs. They load with the first one, and keep a player's first load small. */
const ACTIVITY_PARTS = new Lazy(() => import('./activity-parts.ts'));

/**
 * Loads what it takes to show a room: its game's controls and its activity's view, and for a host the views of all
 * activities. Gives nothing if all of that is there already.
 */
export function loadViews({
  board,
  activity,
  isHost,
}: Pick<Session, 'board' | 'activity' | 'isHost'>): Promise<unknown> | undefined {
  const views = ACTIVITY_NAMES.flatMap((name) =>
    isHost || name === activity?.kind ? ACTIVITY_VIEWS[name] : [],
  );
  const needed = [
    GAME_VIEWS[board.game].controls ?? [],
    views,
    views.length > 0 ? ACTIVITY_PARTS : [],
  ].flat();
  const missing = needed.filter(({ value }) => !value);
  return missing.length > 0 ? Promise.all(missing.map((code) => code.load())) : undefined;
}
