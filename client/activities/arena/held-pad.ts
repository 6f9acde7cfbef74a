import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { STRIDE_MS, type ArenaCommand } from '../../../shared/games/arena/state.ts';
import { ARENA_KEYS } from '../../../shared/games/arena/steering.ts';
import { PageKeys } from '../../browser/keyboard.ts';
import { icon } from '../../components/icons.ts';
import { commandName } from '../../games/jewels/appearance.ts';
import { commandOfKey } from '../../games/jewels/keys.ts';
import '../../games/jewels/pad.css';
import { SessionView } from '../../session/session-view.ts';
import { driverOf } from './driver.ts';

/** Quick taps wait their turn. More than this would go on after the player has stopped. */
const MOST_WAITING = 2;

/** Drives a robot in an arena, by touch and by keyboard. A tap gives one command, and what is held repeats. */
@customElement('gr-held-pad')
export class HeldPad extends SessionView {
  /** By the key or the pointer that holds it, the latest last. */
  readonly #held = new Map<string | number, ArenaCommand>();
  #tapped: ArenaCommand[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly keys = new PageKeys(this, ({ code, repeat, target }) => {
    const isSpace = code === 'Space' && !(target instanceof Element && target.matches('button, summary'));
    const command = commandOfKey(isSpace ? 'KeyG' : code);
    if (!command || command.type === 'retry') return false;
    if (!repeat) this.#press(command, code);
    return true;
  });

  protected override listen(): (() => void)[] {
    const stop = new AbortController();
    const { signal } = stop;
    addEventListener('keyup', ({ code }) => this.#held.delete(code), { signal });
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, ({ pointerId }) => this.#held.delete(pointerId), { signal });
    addEventListener('blur', () => this.#held.clear(), { signal });
    return [() => stop.abort(), () => clearTimeout(this.#timer)];
  }

  override render(): TemplateResult {
    const isWaiting = this.session.isFrozen || !driverOf(this.session).view?.robot.energy;
    const button = ([key, command]: [string, ArenaCommand]): TemplateResult =>
      html`<button
        class="key ${command.type === 'move' ? command.direction : 'use'}"
        data-repeats
        aria-label=${commandName(command)}
        @pointerdown=${(event: PointerEvent) => this.#touch(command, event)}
        @pointerenter=${({ pointerId }: PointerEvent) => (this.#held.get(pointerId) ?? command) !== command && this.#press(command, pointerId)}
        @click=${({ detail }: MouseEvent) => detail === 0 && this.#press(command)}
        @mousedown=${(event: Event) => event.preventDefault()}
        @contextmenu=${(event: Event) => event.preventDefault()}
      >
        ${command.type === 'move' ? icon(command.direction) : commandName(command)}<kbd>${key}</kbd>
      </button>`;
    return html`<div
      class="pad ${isWaiting ? 'waiting' : ''}"
      role="group"
      aria-label=${msg('Drive the robot')}
    >
      ${[...ARENA_KEYS].map(button)}
    </div>`;
  }

  /** A finger that is let go of by its first button can slide to the next. */
  #touch(command: ArenaCommand, { target, pointerId }: PointerEvent): void {
    if (target instanceof Element) target.releasePointerCapture(pointerId);
    this.#press(command, pointerId);
  }

  #press(command: ArenaCommand, by?: string | number): void {
    if (by !== undefined) this.#held.set(by, command);
    this.#tapped = [...this.#tapped, command].slice(-MOST_WAITING);
    this.dispatchEvent(new CustomEvent('steer'));
    this.#go();
  }

  #go(): void {
    const driver = driverOf(this.session);
    clearTimeout(this.#timer);
    if (driver.waitMs === 0) {
      const tapped = this.#tapped.shift();
      // Of two that are held, such as a direction and Use, the later one is tried first.
      for (const command of tapped ? [tapped] : [...this.#held.values()].reverse())
        if (driver.waitMs === 0) driver.give(command);
    }
    // What was refused has taken no time, so the next tap need not wait.
    const waitMs = driver.waitMs || (this.#tapped.length > 0 ? 0 : STRIDE_MS / 2);
    if (this.#tapped.length + this.#held.size > 0)
      this.#timer = setTimeout(() => this.#go(), Math.ceil(waitMs));
  }
}
