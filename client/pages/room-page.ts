import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { Refusal, type ErrorCode } from '../../shared/refusal.ts';
import { masthead } from '../components/masthead.ts';
import { View } from '../components/view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { codeOf, explain } from '../locales/refusals.ts';
import '../room/alerts.ts';
import { loadViews } from '../room/load-views.ts';
import { activityView } from '../room/views.ts';
import type { Connection } from '../sdk/connection.ts';
import { Session } from '../session/session.ts';

const RETRY_MS = 4000;
/** These failures can end without the visitor's help, so the page tries again by itself. */
const WORTH_RETRYING: readonly ErrorCode[] = [
  'removed',
  'locked',
  'room-full',
  'offline',
  'unavailable',
  'internal',
  'rate-limited',
];

function viewMissing(): Refusal {
  return new Refusal('offline', 'A part of the page did not load.');
}

/** A page of a room. It connects, and then shows either the room or why it cannot. */
export abstract class RoomPage extends View {
  @state() protected session: Session | undefined;
  @state() private failure: ErrorCode | undefined;
  protected abstract readonly writes: boolean;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #isOpening = false;
  #hasMissedCode = false;

  protected abstract connect(): Promise<Connection>;
  protected abstract renderRoom(session: Session): TemplateResult;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.#open();
  }

  override render(): unknown {
    if (this.session)
      return keyed(
        this.session,
        html`${this.renderRoom(this.session)}<gr-alerts .session=${this.session}></gr-alerts>`,
      );
    return html`
      ${masthead('Gridroom', undefined, { leadsHome: this.writes })}
      <main class="message">
        <p role="status">${this.failure ? explain(this.failure) : msg('Connecting…')}</p>
        ${
          this.failure &&
          html`<div class="row">
            <button class="primary" @click=${() => location.reload()}>${msg('Try again')}</button>
            <a class="button" href="./" target="_top">${msg('Join with a code')}</a>
          </div>`
        }
      </main>
    `;
  }

  /** What the room is called, which also goes on the browser's tab. */
  protected titleOf({ title }: Session): string {
    if (document.title !== `${title} · Gridroom`) document.title = `${title} · Gridroom`;
    return title;
  }

  async #open(): Promise<void> {
    if (this.#isOpening) return;
    this.#isOpening = true;
    try {
      const connection = await this.connect();
      // A browser remembers that a module failed, so only a reload helps, now that the server answers again.
      if (this.#hasMissedCode) return location.reload();
      const session = new Session(
        connection,
        this.writes,
        (game) => GAME_VIEWS[game].appearance,
        activityView,
      );
      await this.#loadViews(session);
      if (connection.status === 'closed') throw connection.error ?? viewMissing();
      this.session = session;
      session.changed.listen(() => {
        this.requestUpdate();
        void this.#loadViews(session);
      });
      // The buttons that start and end an activity may be far below the board.
      connection.replica.applied.listen((delta) => {
        const beginsOrEnds = delta.type === 'activity-started' || delta.type === 'activity-finished';
        if (beginsOrEnds && delta.activityId === connection.room.onScreen) scrollTo(0, 0);
      });
      connection.onStatus(() => connection.error && this.#fail(connection.error));
      session.changed.emit();
    } catch (error) {
      this.#fail(error);
    }
    this.#isOpening = false;
  }

  /** Fetches the code that the room now needs. */
  async #loadViews(session: Session): Promise<void> {
    const loading = loadViews(session);
    if (!loading) return;
    try {
      await loading;
      session.changed.emit();
    } catch {
      if (session.connection.status === 'closed') return;
      this.#hasMissedCode = true;
      session.connection.close();
      this.#fail(viewMissing());
    }
  }

  #fail(error: unknown): void {
    // The server has been updated since this page was loaded. A page that has only just come would reload without end.
    if (codeOf(error) === 'unsupported-protocol' && (this.session ?? this.failure)) return location.reload();
    // An exhibit frees the seat of a phone that has slept, and gives it another.
    const isFreed =
      codeOf(error) === 'bad-key' &&
      !!this.session?.connection.room.exhibit &&
      this.session.connection.role === 'play';
    this.session = undefined;
    if (isFreed) return void this.#open();
    // To someone who is coming in, a request without an answer means only that the server cannot be reached.
    this.failure = codeOf(error) === 'timeout' ? 'offline' : codeOf(error);
    clearTimeout(this.#retry);
    if (WORTH_RETRYING.includes(this.failure)) this.#retry = setTimeout(() => void this.#open(), RETRY_MS);
  }
}
