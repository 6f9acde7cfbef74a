import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Command } from '../../shared/room/commands.ts';
import { runningActivity, stepAfter } from '../../shared/room/state.ts';
import { rematchOf } from '../room/next-round.ts';
import { activityView } from '../room/views.ts';
import type { Notice } from '../session/notices.ts';
import { icon } from '../components/icons.ts';
import type { Session } from '../session/session.ts';

/** What the host's main button does. */
export interface NextAction {
  readonly label: string;
  run(): unknown;
}

/** A second press within this time of the first one's answer is a slip. */
const SETTLE_MS = 400;

/** The sessions whose main command has yet to be answered. A clicker that is pressed twice must not skip a step. */
const waiting = new WeakSet<Session>();

function sending(session: Session, label: string, command: Command): NextAction {
  return {
    label,
    async run() {
      if (waiting.has(session)) return;
      waiting.add(session);
      await session.send(command);
      setTimeout(() => {
        waiting.delete(session);
        session.changed.emit();
      }, SETTLE_MS);
    },
  };
}

/** Going back and forth in a lesson never plays an activity twice. */
export function goTo(step: number): Command {
  return { type: 'go-to-step', step, keepResults: true };
}

/** What comes next: the end of what runs, the lesson's next step, its end, or the way on from an activity's results. */
export function nextAction(session: Session, endLesson: () => void): NextAction | undefined {
  const { activity, connection } = session;
  const { lesson } = connection.room;
  if (activity && !activity.results)
    return sending(session, activityView(activity.kind)?.finishLabel() ?? '', {
      type: 'finish-activity',
      activityId: activity.id,
    });
  const step = lesson ? stepAfter(lesson) : undefined;
  const isAside =
    activity?.isRecalled &&
    !lesson?.played?.some((each) => each.step === lesson.step && each.activityId === activity.id);
  if (lesson && step !== undefined && !isAside) {
    if (lesson.step === null) return sending(session, msg('Start the lesson'), goTo(step));
    // A loop plays its activities afresh each time round.
    return sending(session, msg('Next step'), step === 0 ? { type: 'go-to-step', step } : goTo(step));
  }
  if (lesson && !isAside)
    return { label: msg('End the lesson'), run: () => waiting.has(session) || endLesson() };
  const rematch = activity && connection.seat !== null ? rematchOf(activity) : undefined;
  if (rematch) return sending(session, msg('Rematch'), rematch);
  return activity && { label: msg('Back to the board'), run: () => session.closeResults() };
}

/** The host's say over a running activity's time. */
export function timeControls(session: Session): TemplateResult | typeof nothing {
  const activity = runningActivity(session.connection.room);
  if (!activity) return nothing;
  const cancel = (): unknown =>
    confirm(msg('Cancel this activity? Nobody gets a result.')) &&
    session.send({ type: 'cancel-activity', activityId: activity.id });
  return html`<div class="row">
    ${
      activity.endsAt === null
        ? nothing
        : html`<button @click=${() => session.send({ type: 'add-time', seconds: 60 })}>
              ${msg('Add a minute')}
            </button>
            <button @click=${() => session.send({ type: 'add-time', seconds: null })}>
              ${msg('No timer')}
            </button>`
    }
    <button class="quiet danger" @click=${cancel}>${msg('Cancel')}</button>
  </div>`;
}

/** The host's one main button, if anything comes next, and the way back from results that it would not put away. */
export function nextButton(
  session: Session,
  action: NextAction | undefined,
): TemplateResult | typeof nothing {
  if (!action) return nothing;
  const back = msg('Back to the board');
  return html`<button
      class="primary large next"
      aria-disabled=${waiting.has(session)}
      @click=${() => action.run()}
    >
      ${action.label}${icon('east')}
    </button>
    ${session.showsResults && action.label !== back ? html`<button class="quiet" @click=${() => session.closeResults()}>${back}</button>` : nothing}`;
}

/** A presenter's clicker sends one of each. */
export const [FORWARD_KEYS, BACK_KEYS] = [
  ['pagedown', 'arrowright', 'arrowdown'],
  ['pageup', 'arrowleft', 'arrowup'],
];

const PRESS_AGAIN: Notice = { text: () => msg('Press again to end the activity for everyone.') };

/** What a clicker's key does in a lesson. It takes two presses to end an activity, since a clicker is pressed by accident. */
export function lessonKey(
  session: Session,
  key: string,
  action: NextAction | undefined,
): (() => unknown) | undefined {
  const { room } = session.connection;
  const { notices } = session;
  // A host who plays steers with the arrows.
  if (!room.lesson || (session.connection.seat !== null && key.startsWith('arrow'))) return undefined;
  const isRunning = runningActivity(room) !== undefined;
  const step = (room.lesson.step ?? 0) - 1;
  if (BACK_KEYS.includes(key)) return () => step >= 0 && !isRunning && sending(session, '', goTo(step)).run();
  const next = FORWARD_KEYS.includes(key) ? action : undefined;
  if (!next || !isRunning) return next?.run;
  return () => {
    const isSecond = notices.latest === PRESS_AGAIN;
    notices.show(isSecond ? undefined : PRESS_AGAIN);
    return isSecond && next.run();
  };
}
