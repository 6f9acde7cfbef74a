import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { robotId } from '../../../shared/games/jewels/model.ts';
import { KEYS, STEPS, type JewelsCommand } from '../../../shared/games/jewels/state.ts';
import { runningActivity } from '../../../shared/room/state.ts';
import { PageKeys } from '../../browser/keyboard.ts';
import { icon } from '../../components/icons.ts';
import '../../session/countdown.ts';
import { SessionView } from '../../session/session-view.ts';
import { commandName } from './appearance.ts';
import './pad.css';

/** By where a key lies, not by what it types, so that AZERTY and Caps Lock make no difference. */
const PHYSICAL_KEYS: Readonly<Record<string, string>> = {
  KeyW: 'w',
  KeyA: 'a',
  KeyS: 's',
  KeyD: 'd',
  KeyG: 'g',
  ArrowUp: 'w',
  ArrowLeft: 'a',
  ArrowDown: 's',
  ArrowRight: 'd',
};
/** A held key repeats faster than a player's commands are allowed to. */
const REPEAT_MS = 90;

/** Drives the robot, by touch and by keyboard. */
@customElement('gr-pad')
export class Pad extends SessionView {
  #repeatedAt = 0;
  readonly keys = new PageKeys(this, ({ code, repeat, timeStamp }) => {
    const command = KEYS.get(PHYSICAL_KEYS[code] ?? '');
    if (!command) return false;
    // A held direction would drain the robot. A held "use" is how one recharges.
    if (repeat && (command.type !== 'use' || timeStamp - this.#repeatedAt < REPEAT_MS)) return true;
    this.#repeatedAt = timeStamp;
    void this.#drive(command);
    return true;
  });

  override render(): TemplateResult {
    const { board, connection } = this.session;
    const isOver = board.game === 'jewels' && board.status !== 'playing';
    const { driver } = connection.room;
    const isWaiting =
      connection.seat !== null &&
      driver &&
      driver.seat !== connection.seat &&
      !runningActivity(connection.room);
    const endsAt =
      runningActivity(connection.room)?.endsAt ?? connection.room.vote?.closesAt ?? driver?.stint?.endsAt;
    const buttons = [...KEYS].filter(([, { type }]) => type !== 'retry');
    return html`
      <div class="pad ${isWaiting ? 'waiting' : ''}" role="group" aria-label=${msg('Drive the robot')}>
        ${buttons.map(([key, command]) => {
          const name = command.type === 'move' ? command.direction : 'use';
          return html`<button
            class=${name}
            aria-label=${commandName(command)}
            @click=${() => this.#drive(command)}
          >
            ${command.type === 'move' ? icon(command.direction) : commandName(command)}<kbd>${key}</kbd>
          </button>`;
        })}
        ${connection.ownBoard ? html`<button class="undo" aria-label=${msg('Undo')} @click=${() => this.session.act({ type: 'undo' })}>${icon('undo')}</button>` : nothing}
        ${endsAt === undefined ? nothing : html`<gr-countdown aria-hidden="true" .session=${this.session} .until=${endsAt}></gr-countdown>`}
      </div>
      ${
        connection.ownBoard
          ? nothing
          : html`<button class=${isOver ? 'primary' : 'quiet'} @click=${() => this.#drive({ type: 'retry' })}>
              ${icon('reset')}${msg('Retry the level')}
            </button>`
      }
    `;
  }

  async #drive(command: JewelsCommand): Promise<void> {
    const refusal = await this.session.act(command);
    const { board } = this.session;
    if (
      command.type === 'move' &&
      board.game === 'jewels' &&
      (refusal === 'occupied' || refusal === 'out-of-bounds')
    ) {
      this.session.bumped.emit(robotId(board.level), STEPS[command.direction]);
    }
  }
}
