import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Activity, Rescue } from '../../shared/activities/state.ts';
import { cellName } from '../../shared/grid.ts';
import { icon } from '../components/icons.ts';
import type { OwnBoard } from '../sdk/own-board.ts';
import type { Session } from '../session/session.ts';
import { markText } from './words.ts';

function guessControls(session: Session): TemplateResult {
  const { guess } = session.connection.access;
  const said = guess === 'eaten' ? msg('eaten') : guess && cellName(guess);
  return html`<div class="row">
    <b role="status">${said ? msg(str`Your guess: ${said}`) : msg('No guess yet')}</b>
    <button aria-pressed=${guess === 'eaten'} @click=${() => session.send({ type: 'guess', guess: 'eaten' })}>
      ${msg('It will be eaten')}
    </button>
  </div>`;
}

function runButton(
  session: Session,
  rescue: Rescue,
  { own, state }: OwnBoard,
): TemplateResult | typeof nothing {
  if (state.game !== 'ocean') return nothing;
  if (state.epoch >= rescue.epochs) {
    return html`<button class="primary" @click=${() => session.act({ type: 'undo' })}>
      ${icon('undo')}${msg('Try again')}
    </button>`;
  }
  const isRunning = own.epochsPerSecond !== null;
  return html`<button class="primary" @click=${() => session.act({ type: isRunning ? 'pause' : 'play' })}>
    ${icon(isRunning ? 'pause' : 'play')}${isRunning ? msg('Pause') : msg('Run')}
  </button>`;
}

function progressOf(activity: Activity, { own, state }: OwnBoard): string {
  if (activity.kind !== 'rescue' || state.game !== 'ocean') return msg(str`Commands: ${own.commands}`);
  const placed = state.obstacles.length - activity.puzzle.obstacles.length;
  return msg(str`Obstacles: ${placed} of ${activity.obstacles}`);
}

/** What a seated player can do in a running activity, and how they stand. */
export function ownControls(session: Session, activity: Activity): TemplateResult | typeof nothing {
  const { ownBoard, seat, wall } = session.connection;
  if (seat !== null && activity.kind === 'predict') return guessControls(session);
  if (!ownBoard) return nothing;
  const { mark } = ownBoard.own.best;
  const rank =
    wall?.activityId === activity.id ? wall.tiles.find((tile) => tile.seat === seat)?.rank : undefined;
  const best =
    mark.score === null || rank === undefined ? '' : msg(str`Your best: ${markText(mark)} (rank ${rank})`);
  // In a race, the pad has it.
  const undo = html`<button @click=${() => session.act({ type: 'undo' })}>${msg('Undo')}</button>`;
  return html`
    <div class="own">
      <div class="row">
        ${activity.kind === 'rescue' ? html`${runButton(session, activity, ownBoard)}${undo}` : nothing}
        <button @click=${() => session.act({ type: 'reset' })}>${msg('Start over')}</button>
      </div>
      <p><b>${progressOf(activity, ownBoard)}</b><b role="status">${best}</b></p>
    </div>
  `;
}
