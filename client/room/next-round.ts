import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { isStartActivity, type ActivityState, type StartActivity } from '../../shared/activities/models.ts';
import type { Command } from '../../shared/room/commands.ts';
import { mayStartRounds, runningActivity } from '../../shared/room/state.ts';
import { icon } from '../components/icons.ts';
import type { Session } from '../session/session.ts';
import { controlsOf } from './views.ts';

/** The command that plays an activity again, on a new puzzle. */
export function rematchOf({ startedWith }: ActivityState): StartActivity | undefined {
  const command = startedWith && { ...startedWith, seed: undefined };
  return command && isStartActivity(command) && !command.open ? command : undefined;
}

/** Where several friends ask at once, the first starts the round, and the others have what they wanted. */
async function ask(session: Session, command: Command): Promise<void> {
  if ((await session.send(command)) === 'activity-running') session.notices.clearRefusal();
}

/** The button by which one of some friends starts a round for all, or ends the one that runs. */
export function nextRoundButton(session: Session): TemplateResult | typeof nothing {
  const { room, seat } = session.connection;
  const [running, { activity }] = [runningActivity(room), session];
  if (!mayStartRounds(room, seat) || session.isFrozen || session.isInSuspense) return nothing;
  if (running) {
    const finish = (): unknown =>
      confirm(msg('End this round for everyone?')) &&
      session.send({ type: 'finish-activity', activityId: running.id });
    return html`<button class="quiet" @click=${finish}>${msg('End the round')}</button>`;
  }
  const command = (activity && rematchOf(activity)) ?? controlsOf(session).firstRound;
  if (!command) return nothing;
  return html`<button class=${activity ? 'primary' : ''} @click=${() => ask(session, command)}>
    ${icon('flag')}${activity ? msg('Rematch') : msg('Start a round')}
  </button>`;
}
