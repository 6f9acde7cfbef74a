import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { isBoardDelta } from '../../shared/room/entry-traits.ts';
import { admittedIds, hasBegun } from '../../shared/room/state.ts';
import { cue } from '../components/cue.ts';
import '../components/fit.ts';
import { nameTag } from '../components/name-tag.ts';
import { SessionView } from '../session/session-view.ts';
import { controlsOf } from './views.ts';
import './crowd.css';

const MOST_ARRIVALS = 60;
const MOST_MOVES = 3;

/** What somebody has just done. */
interface Deed {
  readonly id: number;
  readonly seat: string;
  what(): string;
}

/** Who is here, by name while the class arrives. After that, who has just moved. */
@customElement('gr-crowd')
export class Crowd extends SessionView {
  /** Lists the arrivals also in a room that has been played in. */
  @property({ type: Boolean }) isArriving = false;
  @property({ attribute: false }) listsDeeds = true;
  #deeds: Deed[] = [];

  protected override listen(): (() => void)[] {
    const { session } = this;
    const { replica } = session.connection;
    return [
      replica.applied.listen((delta) => {
        if (delta.type === 'board-loaded' || delta.type === 'rewound') this.#deeds = [];
        const deed = this.listsDeeds && isBoardDelta(delta) ? controlsOf(session).deedOf?.(delta) : undefined;
        if (deed) this.#deeds = [{ id: replica.seq, ...deed }, ...this.#deeds].slice(0, MOST_MOVES);
      }),
    ];
  }

  override render(): TemplateResult {
    const { presence, room } = this.session.connection;
    return html`<p class="head-count">${msg(str`Players here: ${presence.players}`)}</p>
      ${this.isArriving || !hasBegun(room) ? this.#arrivals() : nothing}
      <ul class="deeds">
        ${repeat(
          this.#deeds,
          ({ id }) => id,
          ({ seat, what }) =>
            html`<li>${nameTag(this.session.whoIs(seat))}<span class="aside">${what()}</span></li>`,
        )}
      </ul>`;
  }

  /** The latest come first. Spectators are not told who is online, and see everyone who has a seat. */
  #arrivals(): TemplateResult {
    const { presence, room } = this.session.connection;
    const seats = (
      presence.online
        ? admittedIds(room).filter((seat) => presence.online?.includes(seat))
        : admittedIds(room)
    )
      .slice(-MOST_ARRIVALS)
      .reverse();
    const chip = (seat: string): TemplateResult => {
      const player = this.session.whoIs(seat);
      return html`<li .style=${`--hue:${player?.hue}`} ${ref(cue('arrival'))}>${nameTag(player)}</li>`;
    };
    return html`<gr-fit tabindex="0"
      ><ul class="arrivals">
        ${repeat(seats, (seat) => seat, chip)}
      </ul></gr-fit
    >`;
  }
}
