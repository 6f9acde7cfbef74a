import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { hasAction, turnOf } from '../../shared/games/models.ts';
import type { Settings } from '../../shared/room/state.ts';
import { choice } from '../components/fields.ts';
import { icon } from '../components/icons.ts';
import '../room/timeline.ts';
import { playButton, resetButton, stepButton, undoButton } from '../room/transport.ts';
import { controlsOf } from '../room/views.ts';
import type { Session } from '../session/session.ts';
import './roll-call.ts';

const SPEEDS = [0.5, 1, 2, 5, 10, 30];

/** Which of the board's controls this moment calls for. The others are among {@link moreControls}. */
function inSight(session: Session): Record<'play' | 'reset' | 'undo', boolean> {
  const { board, firstTurn, lesson, settings, undoable } = session.connection.room;
  const { step, isEdited } = controlsOf(session);
  const isTouched = turnOf(board) > firstTurn || !!isEdited?.(board);
  return {
    play: !!step || !lesson || settings.playing,
    reset: !!step && !lesson && isTouched,
    undo: !!undoable?.isLatest && !(lesson && undoable.what === 'board'),
  };
}

/** The host's controls of the shared board. Outside a lesson, its step is the page's main button. */
export function boardControls(session: Session): TemplateResult | typeof nothing {
  if (session.activity) return nothing;
  const { play, reset, undo } = inSight(session);
  const isMain = !session.connection.room.lesson;
  return html`<div class="row transport ${isMain && controlsOf(session).step ? 'steps' : ''}">
      ${stepButton(session, isMain)}${play ? playButton(session) : nothing}${reset ? resetButton(session) : nothing}
    </div>
    ${undo ? undoButton(session) : nothing}`;
}

/** The host's choice of how fast the board plays by itself. */
function speedChoice(session: Session): TemplateResult | typeof nothing {
  const { room } = session.connection;
  if (session.activity) return nothing;
  return choice(
    msg('Speed'),
    SPEEDS.map((speed) => [speed, msg(str`${speed} a second`)]),
    room.settings.epochsPerSecond,
    (epochsPerSecond) => session.send({ type: 'configure', epochsPerSecond }),
  );
}

function drivingChoice(session: Session): TemplateResult {
  const ways: [Settings['driving'], string][] = [
    ['everyone', msg('everyone')],
    ['rotating', msg('each in turn')],
    ['picked', msg('whoever I pick')],
    ['voting', msg('the majority')],
  ];
  const { driving } = session.connection.room.settings;
  return choice(msg('Who drives'), ways, driving, (way) => session.send({ type: 'configure', driving: way }));
}

/** What a host needs of the shared board only now and then. */
export function moreControls(session: Session): TemplateResult {
  const { room, presence } = session.connection;
  const controls = controlsOf(session);
  const { play, reset, undo } = inSight(session);
  const hint = html`<button @click=${() => session.act({ type: 'hint' })}>
    ${icon('hint')}${msg('Hint')}
  </button>`;
  return html`
    ${hasAction(room.board, 'drive') ? drivingChoice(session) : nothing} ${speedChoice(session)}
    <div class="row">
      ${play ? nothing : playButton(session)}${controls.step ? nothing : hint}${reset ? nothing : resetButton(session)}
      ${controls.rareInput?.(session)}${undo ? nothing : undoButton(session)}
    </div>
    <gr-timeline .session=${session}></gr-timeline>
    ${controls.experiments?.(session)}
    ${room.seed === null ? nothing : html`<p class="aside">${msg(str`Seed of this board: ${room.seed}`)}</p>`}
    ${presence.players > 0 ? html`<gr-roll-call .session=${session}></gr-roll-call>` : nothing}
  `;
}
