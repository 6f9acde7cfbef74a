import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { turnOf } from '../../shared/games/models.ts';
import type { Run } from '../../shared/protocol/api.ts';
import { choice, valueOf } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import { forkRoom } from '../session/fork.ts';
import { SessionView } from '../session/session-view.ts';
import { runName } from './run-name.ts';
import './timeline.css';
import { undoButton } from './transport.ts';

/** Lets anyone look back in private. The host can also look into earlier runs, and take the room along. */
@customElement('gr-timeline')
export class Timeline extends SessionView {
  @state() private runs: readonly Run[] = [];
  #runsFetchedFor = '';

  override willUpdate(): void {
    const { connection, runsVersion, isHost } = this.session;
    const version = `${runsVersion}/${connection.status}`;
    if (!isHost || version === this.#runsFetchedFor) return;
    this.#runsFetchedFor = version;
    this.session.fetch<{ runs: Run[] }>('runs').then(
      ({ runs }) => version === this.#runsFetchedFor && (this.runs = runs),
      // They are asked for again when the connection is back.
      () => undefined,
    );
  }

  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const { connection, scrubber, appearance, isHost } = session;
    const { room } = connection;
    if (session.activity) return nothing;
    const { firstTurn } = scrubber.run ?? room;
    const last = scrubber.run?.turn ?? turnOf(room.board);
    const turn = scrubber.wanted ?? last;
    const seek = (event: Event): void => {
      const wanted = Number(valueOf(event));
      if (wanted < last || scrubber.run) scrubber.seek(wanted);
      else scrubber.goLive();
    };
    // A player who may reset has the undo in that button's place, until the board moves on.
    const hasUndo = !isHost && (!room.settings.playersRun || !room.undoable?.isLatest);
    return html`
      <div class="timeline" ?hidden=${last === firstTurn && scrubber.wanted === undefined}>
        <input
          type="range"
          aria-label=${msg('Timeline')}
          aria-valuetext=${appearance.turnName(turn)}
          min=${firstTurn}
          max=${last}
          .value=${live(String(turn))}
          ?disabled=${last === firstTurn}
          @input=${seek}
        />
        ${
          scrubber.wanted === undefined
            ? html`<span class="live">${connection.status === 'live' ? msg('Live') : msg('Offline')}</span>`
            : html`<button class="primary" @click=${() => scrubber.goLive()}>${msg('Back to live')}</button>`
        }
      </div>
      ${this.runs.length > 0 ? this.#runChoice() : nothing}
      ${isHost && scrubber.past ? this.#hostActions(scrubber.past.seq) : nothing}
      ${hasUndo ? undoButton(session) : nothing}
    `;
  }

  #runChoice(): TemplateResult {
    const { scrubber, connection } = this.session;
    const { runs } = this;
    const earlier = runs.map((run) => [run.seq, runName(run, connection.room)] as const);
    return choice<number | undefined>(
      msg('Earlier runs'),
      [[undefined, msg('This run')], ...earlier],
      scrubber.run?.seq,
      (seq) => scrubber.lookInto(runs.find((run) => run.seq === seq)),
    );
  }

  #hostActions(to: number): TemplateResult {
    const { session } = this;
    const rewind = async (): Promise<void> => {
      if (!(await session.send({ type: 'rewind', to }))) session.scrubber.goLive();
    };
    return html`<div class="row">
      <button @click=${rewind}>${icon('undo')}${msg('Rewind everyone to here')}</button>
      <button @click=${() => forkRoom(session)}>${icon('fork')}${msg('Fork a new room from here')}</button>
    </div>`;
  }
}
