import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { robotId } from '../../../shared/games/jewels/model.ts';
import { KEYS, STEPS, type JewelsCommand } from '../../../shared/games/jewels/state.ts';
import { turnOf } from '../../../shared/games/models.ts';
import { PageKeys } from '../../browser/keyboard.ts';
import { Ticker } from '../../browser/ticker.ts';
import { icon } from '../../components/icons.ts';
import { explain } from '../../locales/refusals.ts';
import { mayDrive } from '../../session/driving.ts';
import { SessionView } from '../../session/session-view.ts';
import type { Session } from '../../session/session.ts';
import { undoLabel } from '../../session/undo.ts';
import { commandName } from './appearance.ts';
import './pad.css';
import { commandOfKey } from './keys.ts';

/** A held key repeats faster than a player's commands are allowed to. */
const REPEAT_MS = 90;

/** Retry takes the keys' place only after this long, or the next of a run of taps would land on it. */
const RETRY_AFTER_MS = 1200;

function isOver({ board }: Session): boolean {
  return board.game === 'jewels' && board.status !== 'playing';
}

/** Why the pad is grey just now, if it is. */
function whyGrey(session: Session): string | undefined {
  const { settings } = session.connection.room;
  if (mayDrive(session)) return isOver(session) ? explain('game-over') : undefined;
  if (session.isFrozen && !session.isHost) return explain('frozen');
  if (settings.playing) return msg('The solver is playing.');
  if (session.activity) return explain('activity-running');
  return session.canAct
    ? explain('not-your-turn')
    : msg('You are looking at the past. Go back to live to drive.');
}

/** A pointer leaves no focus on the button, or the next Space or Enter would retry again. */
function retry(session: Session): (event: MouseEvent) => void {
  return ({ currentTarget, detail }) => {
    if (detail > 0 && currentTarget instanceof HTMLElement) currentTarget.blur();
    void session.act({ type: 'retry' });
  };
}

/** Retry, for whoever may drive. Once the game is over, it is the pad that offers it. */
export function retryButton(session: Session): TemplateResult | typeof nothing {
  const isUntouched = turnOf(session.board) === session.connection.room.firstTurn;
  if (!mayDrive(session) || isOver(session) || session.ownBoard || isUntouched) return nothing;
  return html`<button class="quiet" @click=${retry(session)}>
    ${icon('reset')}${msg('Retry the level')}
  </button>`;
}

/** Drives the robot, by touch and by keyboard. */
@customElement('gr-pad')
export class Pad extends SessionView {
  #repeatedAt = 0;
  /** When the game was last seen to go on. */
  #playedAt = -Infinity;
  readonly ticker = new Ticker(this, 250);
  readonly keys = new PageKeys(this, ({ code, repeat, timeStamp }) => {
    const command = commandOfKey(code);
    if (!command) return false;
    // A held direction would drain the robot. A held "use" is how one recharges.
    if (repeat && (command.type !== 'use' || timeStamp - this.#repeatedAt < REPEAT_MS)) return true;
    this.#repeatedAt = timeStamp;
    void this.#drive(command);
    return true;
  });

  override render(): TemplateResult {
    const { session } = this;
    const { ownBoard } = session;
    const isMine = mayDrive(session);
    if (!isOver(session)) this.#playedAt = performance.now();
    if (isMine && !ownBoard && performance.now() - this.#playedAt > RETRY_AFTER_MS) {
      return html`<div class="pad">
        <button class="primary retry" @click=${retry(session)}>
          ${icon('reset')}${msg('Retry the level')}
        </button>
      </div>`;
    }
    const undo = ownBoard
      ? msg('Undo')
      : session.connection.room.undoable?.isLatest && !session.isHost && undoLabel(session);
    const corner = (name: 'undo' | 'reset', label: string): TemplateResult =>
      html`<button
        class="corner ${name}"
        ?data-repeats=${!!ownBoard && name === 'undo'}
        @click=${() => session.act({ type: name })}
      >
        ${icon(name)}<small>${label}</small>
      </button>`;
    const buttons = [...KEYS].filter(([, { type }]) => type !== 'retry');
    return html`
      <div class="pad ${whyGrey(session) ? 'waiting' : ''}" role="group" aria-label=${msg('Drive the robot')}>
        ${buttons.map(([key, command]) => {
          const name = command.type === 'move' ? command.direction : 'use';
          return html`<button
            class="key ${name}"
            data-repeats
            aria-label=${commandName(command)}
            @click=${() => this.#drive(command)}
          >
            ${command.type === 'move' ? icon(command.direction) : commandName(command)}<kbd>${key}</kbd>
          </button>`;
        })}
        ${undo ? corner('undo', msg('Undo')) : nothing} ${ownBoard ? corner('reset', msg('Reset')) : nothing}
      </div>
    `;
  }

  async #drive(command: JewelsCommand): Promise<void> {
    // The server takes a move even while the solver plays, and one that waited in the outbox may come in our turn.
    const reason = whyGrey(this.session);
    if (reason) return this.session.notices.show({ code: 'not-your-turn', text: () => reason });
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
