import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Code, ChallengeName } from '../../../shared/activities/code/model.ts';
import type { Tile } from '../../../shared/activities/wall.ts';
import { admittedIds, timerTime } from '../../../shared/room/state.ts';
import { Ticker } from '../../browser/ticker.ts';
import { dialog } from '../../components/dialog.ts';
import '../../components/fit.ts';
import { icon } from '../../components/icons.ts';
import { nameTag } from '../../components/name-tag.ts';
import { SessionView } from '../../session/session-view.ts';
import { numberedTitle } from './challenge-words.ts';
import './class-progress.css';

/** A student is stuck after so many failed programs in a row, or so long without solving a new challenge. */
const STUCK = { fails: 5, ms: 4 * 60_000 };

/** Up to so many are set in larger letters. */
const FEW_CHALLENGES = 5;

/** Who is on which challenge. The host also sees who is stuck, and chooses what goes on the projector. */
@customElement('gr-class-progress')
export class ClassProgress extends SessionView {
  @property({ attribute: false }) round!: Code;
  @state() private isChoosing = false;
  readonly ticker = new Ticker(this, 5000);

  override render(): TemplateResult {
    const { round, session } = this;
    const seats = admittedIds(session.connection.room);
    const { tiles = [], solved: solvers = {} } = session.wall ?? {};
    const places = new Map(seats.map((seat, place) => [seat, place]));
    const students = [...tiles].sort((a, b) => (places.get(a.seat) ?? 0) - (places.get(b.seat) ?? 0));
    const row = (challenge: ChallengeName): TemplateResult => {
      const solved = solvers[challenge] ?? 0;
      return html`<li .style=${`--solved:${solved / Math.max(1, seats.length)}`}>
        <p>
          <bdi>${numberedTitle(challenge, round.titles)}</bdi>
          <span class="aside">${msg(str`Solved by ${solved} of ${seats.length}`)}</span>
        </p>
        <div class="students">
          ${students.filter(({ on }) => on?.challenge === challenge).map((student) => this.#student(student))}
        </div>
      </li>`;
    };
    return html`<gr-fit tabindex="0" role="group" aria-label=${msg('Challenges')}>
        <ol class="challenges ${round.challenges.length <= FEW_CHALLENGES ? 'few' : ''}">
          ${round.challenges.map(row)}
        </ol>
      </gr-fit>
      ${session.isHost ? html`<button @click=${() => (this.isChoosing = true)}>${icon('flag')}${msg('Run a finale…')}</button>` : nothing}
      ${this.isChoosing ? dialog(msg('Finale'), this.#finales(), () => (this.isChoosing = false)) : nothing}`;
  }

  #finales(): TemplateResult {
    const run = (challenge: ChallengeName): void => {
      this.querySelector('dialog')?.close();
      void this.session.send({ type: 'finale', challenge });
    };
    return html`<p>
        ${msg('Everyone’s program runs at once on the projector, on a map that nobody has seen.')}
        ${this.round.titles ? msg('A challenge of your own runs on one of its shown maps.') : nothing}
      </p>
      <div class="row">
        ${this.round.challenges.map((challenge) => html`<button @click=${() => run(challenge)}>${numberedTitle(challenge, this.round.titles)}</button>`)}
      </div>`;
  }

  #student({ seat, on, progress }: Tile): TemplateResult {
    const { session, round } = this;
    const { room, serverTime } = session.connection;
    const name = html`${nameTag(session.whoIs(seat))}${on?.isSolved ? icon('check') : nothing}`;
    if (!session.isHost || !progress) return html`<span class="student">${name}</span>`;
    const { solved, fails, sinceMs, hasJustSolved } = progress;
    const spentMs = timerTime(room, serverTime) - round.beganAt - sinceMs;
    const isWorking = !round.results && !hasJustSolved && round.challenges.some((name) => !solved[name]);
    const isStuck = isWorking && (fails >= STUCK.fails || spentMs >= STUCK.ms);
    return html`<button
      class="student ${isStuck ? 'stuck' : ''}"
      title=${msg('Show this program on the projector')}
      @click=${() => session.send({ type: 'show-program', seat })}
    >
      ${name}${isStuck ? html`<small>${msg('stuck')}</small>` : nothing}
    </button>`;
  }
}
