import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { ActivityName, PuzzleActivity } from '../../shared/activities/models.ts';
import { hasPuzzle } from '../../shared/activities/own-board.ts';
import type { Board } from '../../shared/games/models.ts';
import type { ActivityView } from '../activities/activity-view.ts';
import { ACTIVITY_VIEWS } from '../activities/registry.ts';
import type { BoardController, GameControls } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import type { Session } from '../session/session.ts';
import { lessonPrompt } from './lesson-prompt.ts';

/** A board only shows if it is an activity's, and for a moment after the room has changed its game. */
const SHOWING_ONLY: GameControls = {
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
  return GAME_VIEWS[board.game].controls?.value ?? SHOWING_ONLY;
}

/** An activity's view. For a moment after the activity has started, it is still on its way. */
export function activityView(name: ActivityName): ActivityView | undefined {
  return ACTIVITY_VIEWS[name].value;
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

/** The activity whose own boards have taken the shared board's place, for a viewer who is not playing in it. */
export function puzzleOnShow({ activity, ownBoard }: Session): PuzzleActivity | undefined {
  return hasPuzzle(activity) && !ownBoard ? activity : undefined;
}

/** What the activity on show puts in the board's place, if anything. */
export function activityMiddle(session: Session): unknown {
  const { activity } = session;
  return activity && activityView(activity.kind)?.middle?.(session, activity);
}

/** Whether the middle of a host's or a spectator's page is a board that can be played. */
export function showsBoard(session: Session): boolean {
  return !puzzleOnShow(session) && !activityMiddle(session);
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
