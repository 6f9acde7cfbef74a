import { Task } from '@lit/task';
import { html, type ReactiveController, type ReactiveControllerHost } from 'lit';
import { msg } from '@lit/localize';
import { isBoardDelta } from '../../shared/room/entry-traits.ts';
import { openActivities } from '../../shared/room/state.ts';
import { explainError } from '../locales/refusals.ts';
import type { Session } from './session.ts';

/** Students' work makes no entry in the room, so while any is open the answer is asked for this often. */
const WHILE_OPEN_MS = 5000;
/** A page that is out of sight asks nothing, and looks this often whether it is back. */
const WHILE_HIDDEN_MS = 500;
/** Entries that come close together cost one request. */
const GATHER_MS = 150;

/** The answer of one of the room's routes, kept current for as long as its element is on the page. */
export class Fetched<Answer> implements ReactiveController {
  readonly #task: Task<readonly [string, number], Answer>;
  #version = 0;
  #stops: (() => void)[] = [];
  #dueAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: ReactiveControllerHost & { readonly session: Session },
    path: () => string,
  ) {
    host.addController(this);
    this.#task = new Task(host, {
      args: () => [path(), this.#version] as const,
      task: ([route]) => host.session.fetch<Answer>(route).finally(() => this.#poll()),
    });
  }

  get value(): Answer | undefined {
    return this.#task.value;
  }

  /** A part of the page that needs the answer, or what stands in for it. */
  render(part: (answer: Answer) => unknown): unknown {
    const { value, error } = this.#task;
    if (error) return html`<p class="problem" role="alert">${explainError(error)}</p>`;
    return value ? part(value) : html`<p class="aside">${msg('Loading…')}</p>`;
  }

  /** Asks again, in a moment. */
  refresh(): void {
    this.#askIn(GATHER_MS);
  }

  hostUpdate(): void {
    if (this.#stops.length > 0) return;
    const { connection } = this.host.session;
    this.#stops = [
      connection.replica.applied.listen(
        (delta) =>
          isBoardDelta(delta) || delta.type === 'driver' || delta.type === 'ballot' || this.refresh(),
      ),
      connection.onStatus(() => connection.status === 'live' && this.refresh()),
    ];
  }

  hostDisconnected(): void {
    for (const stop of this.#stops.splice(0)) stop();
    clearTimeout(this.#timer);
  }

  #poll(): void {
    const isOpen = openActivities(this.host.session.connection.room).length > 0;
    if (this.#stops.length > 0 && isOpen && !this.#timer) this.#askIn(WHILE_OPEN_MS);
  }

  #askIn(ms: number): void {
    if (this.#timer && this.#dueAt <= performance.now() + ms) return;
    clearTimeout(this.#timer);
    this.#dueAt = performance.now() + ms;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (document.hidden) return this.#askIn(WHILE_HIDDEN_MS);
      this.#version++;
      this.host.requestUpdate();
    }, ms);
  }
}
