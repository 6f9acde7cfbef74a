import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import {
  ACTIVITY_NAMES,
  activityModel,
  isContest,
  type ActivityName,
  type Contest,
} from '../../shared/activities/models.ts';
import type { Board, GameName } from '../../shared/games/models.ts';
import type { ActivityView } from '../activities/activity-view.ts';
import { ACTIVITY_VIEWS } from '../activities/registry.ts';
import type { BoardController, GameControls } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import type { Session } from '../session/session.ts';
import { lessonPrompt } from './lesson-prompt.ts';

const games = new Map<GameName, GameControls>();
const activities = new Map<ActivityName, ActivityView>();

/** The activities that can be played on a board. */
export function activitiesFor({ game }: Pick<Board, 'game'>): ActivityName[] {
  return ACTIVITY_NAMES.filter((name) => activityModel(name).game === game);
}

/**
 * Loads what it takes to show a room: its game's controls and its activity's view, and for a host the views of all
 * activities. Gives nothing if all of that is there already.
 */
export function loadViews({ board, activity, isHost }: Session): Promise<unknown> | undefined {
  const wanted = ACTIVITY_NAMES.filter((name) => isHost || name === activity?.kind);
  const loading: Promise<unknown>[] = wanted
    .filter((name) => !activities.has(name))
    .map(async (name) => {
      const [view] = await Promise.all([ACTIVITY_VIEWS[name](), import('./activity-parts.ts')]);
      activities.set(name, view);
    });
  if (!games.has(board.game))
    loading.push(GAME_VIEWS[board.game].controls().then((controls) => games.set(board.game, controls)));
  return loading.length > 0 ? Promise.all(loading) : undefined;
}

/** For a moment after the room has changed its game, the board only shows. */
const WHILE_LOADING: GameControls = {
  controller: (session) => ({
    stage: (board) => ({ scene: session.appearance.scene(board, session.whoIs), mode: 'show' }),
    status: () => ({ prompt: '', rules: '', remark: '' }),
  }),
  input: () => nothing,
  inspector: () => nothing,
  step: null,
};

/** The controls of the game that a session is looking at. */
export function controlsOf({ board }: Session): GameControls {
  return games.get(board.game) ?? WHILE_LOADING;
}

/** An activity's view. For a moment after the activity has started, it is still on its way. */
export function activityView(name: ActivityName): ActivityView | undefined {
  return activities.get(name);
}

const controllers = new WeakMap<Session, Map<GameControls, BoardController<Board>>>();

/** The controller of a session's game. Each game has one, for as long as the session lasts. */
export function controllerOf(session: Session): BoardController<Board> {
  const controls = controlsOf(session);
  const own = controllers.get(session) ?? new Map<GameControls, BoardController<Board>>();
  const controller = own.get(controls) ?? controls.controller(session);
  controllers.set(session, own.set(controls, controller));
  return controller;
}

/** The contest whose boards have taken the shared board's place, for a viewer who is not playing in it. */
export function contestOnShow({ activity, connection }: Session): Contest | undefined {
  return isContest(activity) && !connection.ownBoard ? activity : undefined;
}

/** What the activity on show puts in the board's place, if anything. */
export function activityMiddle(session: Session): unknown {
  const { activity } = session;
  return activity && activityView(activity.kind)?.middle?.(session, activity);
}

/** Whether the middle of a host's or a spectator's page is a board that can be played. */
export function showsBoard(session: Session): boolean {
  return !contestOnShow(session) && !activityMiddle(session);
}

/** The first screen that the running activity gives this player, if it has one of its own. */
export function activityWorkspace(session: Session): TemplateResult | undefined {
  const { activity, connection, writes } = session;
  if (!activity || activity.results || !writes || connection.seat === null) return undefined;
  const content = activityView(activity.kind)?.workspace?.(session, activity);
  return content
    ? html`<section class="workspace ${session.isHost ? 'hosting' : ''}" aria-label=${msg('Your work')}>
        ${lessonPrompt(session)}${content}
      </section>`
    : undefined;
}
