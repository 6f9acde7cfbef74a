import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { choice, toggle } from '../components/fields.ts';
import type { OwnBoard } from '../sdk/own-board.ts';
import type { Session } from '../session/session.ts';

/** What every contest shows beside an own board: its buttons, Start over, the progress, and the best attempt. */
export function contestControls(
  session: Session,
  buttons: (board: OwnBoard) => unknown,
  progress: (board: OwnBoard) => string,
): TemplateResult | typeof nothing {
  const { ownBoard, seat, wall } = session.connection;
  if (!ownBoard) return nothing;
  const { score } = ownBoard.own.best.mark;
  const rank =
    wall?.activityId === ownBoard.contest.id
      ? wall.tiles.find((tile) => tile.seat === seat)?.rank
      : undefined;
  const best = score === null || rank === undefined ? '' : msg(str`Your best: ${score} (rank ${rank})`);
  return html`
    <div class="own">
      <div class="row">
        ${buttons(ownBoard)}
        <button @click=${() => session.act({ type: 'reset' })}>${msg('Start over')}</button>
      </div>
      <p><b>${progress(ownBoard)}</b><b role="status">${best}</b></p>
    </div>
  `;
}

/** The options that contests have in common: how long, and on which board. */
export function contestOptions<
  Start extends { readonly seconds?: number; readonly from?: 'fresh' | 'present' },
>(command: Start, onChange: (command: Start) => void): TemplateResult {
  const minutes = [1, 2, 3, 5, 10, 15].map((count) => [count * 60, msg(str`${count} min`)] as const);
  return html`
    ${choice(msg('Time'), minutes, command.seconds, (seconds) => onChange({ ...command, seconds }))}
    ${toggle(msg('Use the present board'), command.from === 'present', (isOn) => onChange({ ...command, from: isOn ? 'present' : 'fresh' }))}
  `;
}
