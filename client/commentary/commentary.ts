import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { runningActivity, type Delta, type RoomState } from '../../shared/room/state.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { activityView } from '../room/views.ts';
import { SessionView } from '../session/session-view.ts';
import './commentary.css';
import type { Remark } from '../session/remark.ts';
import { leadOf, leadRemark, roomCommentator, type Lead } from './room-remarks.ts';

/** A sentence stays long enough to be read, and goes before it is no longer true. */
const SHOWN_MS = { least: 2500, most: 8000 };

const NAME_CHANGES: readonly Delta['type'][] = ['renamed', 'removed', 'removed-many', 'erased'];

/** One line about what matters just now. It is worked out here, from what the page is told anyway. */
@customElement('gr-commentary')
export class Commentary extends SessionView {
  @state() private remark: Remark | undefined;
  #shownAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lead: Lead | undefined;

  protected override listen(): (() => void)[] {
    const { replica } = this.session.connection;
    return [
      replica.applied.listen((delta, before) => this.#follow(delta, before)),
      replica.replaced.listen(() => (this.remark = undefined)),
      () => clearTimeout(this.#timer),
    ];
  }

  override willUpdate(): void {
    const { session } = this;
    // Without its code, a game only goes without commentary.
    GAME_VIEWS[session.board.game].commentator?.load().catch(() => {});
    const lead = leadOf(session);
    if (!lead) return;
    this.#say(leadRemark(session, this.#lead, lead));
    this.#lead = lead;
  }

  override render(): TemplateResult {
    return html`<p class="commentary" role="status">${this.remark?.text()}</p>`;
  }

  #follow(delta: Delta, before: RoomState): void {
    const { session } = this;
    const { board } = session.connection.room;
    const running = runningActivity(before);
    // It may have a name that the host has just taken away.
    if ('board' in delta || NAME_CHANGES.includes(delta.type)) this.remark = undefined;
    // What an activity's end plays at once is shown later, and must not be given away.
    const commentator = running
      ? activityView(running.kind)?.commentator
      : GAME_VIEWS[board.game].commentator?.value;
    this.#say(roomCommentator(session, delta, before) ?? commentator?.(session, delta, before));
  }

  #say(remark: Remark | undefined): void {
    const isFresh = performance.now() - this.#shownAt < SHOWN_MS.least;
    if (!remark || (this.remark && isFresh && remark.weight <= this.remark.weight)) return;
    [this.remark, this.#shownAt] = [remark, performance.now()];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.remark = undefined), SHOWN_MS.most);
  }
}
