import {
  ACTIVITY_NAMES,
  activityModel,
  isActivityName,
  isContest,
  type ActivityName,
  type Contest,
} from '../../shared/activities/models.ts';
import type { Board, GameName } from '../../shared/games/models.ts';
import type { RoomState } from '../../shared/room/state.ts';
import type { ActivityView } from '../activities/activity-view.ts';
import { ACTIVITY_VIEWS } from '../activities/registry.ts';
import type { BoardController, GameControls } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import type { Session } from '../session/session.ts';

const games = new Map<GameName, GameControls>();
const activities = new Map<ActivityName, ActivityView>();

/** The activities that can be played on a board. */
export function activitiesFor({ game }: Board): ActivityName[] {
  return ACTIVITY_NAMES.filter((name) => activityModel(name).game === game);
}

/**
 * Loads what it takes to show a room: its game's controls and its activity's view, and for a host the views of all
 * activities that they can start. Gives nothing if all of that is there already.
 */
export function loadViews({ board, activity }: RoomState, isHost: boolean): Promise<unknown> | undefined {
  const wanted = isHost ? activitiesFor(board) : [];
  if (activity?.shown && isActivityName(activity.kind)) wanted.push(activity.kind);
  const loading: Promise<unknown>[] = wanted
    .filter((name) => !activities.has(name))
    .map(async (name) => activities.set(name, await ACTIVITY_VIEWS[name]()));
  if (!games.has(board.game))
    loading.push(GAME_VIEWS[board.game].controls().then((controls) => games.set(board.game, controls)));
  return loading.length > 0 ? Promise.all(loading) : undefined;
}

/** The controls of a session's game. A page loads them before it shows the room. */
export function controlsOf({ board }: Session): GameControls {
  const controls = games.get(board.game);
  if (!controls) throw new Error(`The controls of the ${board.game} game have not been loaded.`);
  return controls;
}

/** An activity's view. For a moment after the activity has started, it is still on its way. */
export function activityView(name: ActivityName): ActivityView | undefined {
  return activities.get(name);
}

const controllers = new WeakMap<Session, Map<GameName, BoardController<Board>>>();

/** The controller of a session's game. Each game has one, for as long as the session lasts. */
export function controllerOf(session: Session): BoardController<Board> {
  const own = controllers.get(session) ?? new Map<GameName, BoardController<Board>>();
  const controller = own.get(session.board.game) ?? controlsOf(session).controller(session);
  controllers.set(session, own.set(session.board.game, controller));
  return controller;
}

/** The contest whose boards have taken the shared board's place. */
export function contestOnShow({ connection }: Session): Contest | undefined {
  const { activity } = connection.room;
  return isContest(activity) && (!activity.results || activity.spotlight) ? activity : undefined;
}
