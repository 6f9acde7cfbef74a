import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { activityModel } from '../../shared/activities/models.ts';
import { activityAfter } from '../../shared/room/exhibit-order.ts';
import { activityOnScreen, runningActivity, type RoomState } from '../../shared/room/state.ts';
import { nameTag } from '../components/name-tag.ts';
import '../session/countdown.ts';
import { SessionView } from '../session/session-view.ts';
import { bestOfDay } from './best-of-day.ts';
import './next-up.css';

/** What an exhibit says while it counts down to a round that is not of its own game. */
export function callToOtherGame({ nextAt, exhibit, board, onScreen }: RoomState): string | undefined {
  const isOther =
    exhibit &&
    nextAt !== undefined &&
    !onScreen &&
    activityModel(activityAfter(exhibit.rounds)).game !== board.game;
  return isOther ? msg('Next round: everyone gets a robot!') : undefined;
}

/** In a room that runs itself: how long until it goes on, and in an exhibit the round that there is to beat. */
@customElement('gr-next-up')
export class NextUp extends SessionView {
  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { room } = session.connection;
    const { exhibit, nextAt, onScreen, lesson } = room;
    if (runningActivity(room) || !session.followsRoom) return nothing;
    const label = !exhibit
      ? msg('Next step in')
      : onScreen
        ? msg('A new board in')
        : msg('The round begins in');
    return html`${
      nextAt === undefined
        ? nothing
        : html`<p class="next-up ${exhibit && !onScreen ? 'loud' : ''}">
            ${label}
            <gr-countdown .session=${session} .until=${nextAt} .runsOn=${!!lesson?.hasFrozen}></gr-countdown>
          </p>`
    }${this.#best()}`;
  }

  #best(): TemplateResult | typeof nothing {
    const { room, serverTime, role } = this.session.connection;
    const best = bestOfDay(room, serverTime);
    const [call, shown] = [callToOtherGame(room), activityOnScreen(room)];
    if (call) return role === 'play' ? html`<p class="best-of-day">${call}</p>` : nothing;
    if (!best || (shown && activityModel(shown.kind).game !== room.board.game)) return nothing;
    const { score, by, others } = best;
    return html`<p class="best-of-day">
      <span>${msg(str`Today’s best: ${score}% of the sea lions kept alive`)}</span>
      ${nameTag({ name: by.alias, hue: by.hue })}${others > 0 ? html`<span>${msg(str`and ${others} more`)}</span>` : nothing}
    </p>`;
  }
}
