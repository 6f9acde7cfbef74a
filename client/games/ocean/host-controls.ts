import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { takeTurns } from '../../../shared/games/ocean/epoch.ts';
import type { Command } from '../../../shared/room/commands.ts';
import { HOST } from '../../../shared/room/roles.ts';
import { choice } from '../../components/fields.ts';
import { icon } from '../../components/icons.ts';
import type { Session } from '../../session/session.ts';

/** The ocean's section of the host's settings. */
export function hostSettings(session: Session, sendAndClose: (command: Command) => void): TemplateResult {
  const { melt, budget } = session.connection.room.settings;
  return html`<section>
    <h3>${msg('Obstacles')}</h3>
    ${choice<number | null>(
      msg('They melt'),
      [
        [null, msg('never')],
        ...[3, 5, 10, 20].map((epochs) => [epochs, msg(str`after ${epochs} epochs`)] as const),
      ],
      melt,
      (value) => session.send({ type: 'configure', melt: value }),
    )}
    ${choice<number | null>(
      msg('Each player may have'),
      [[null, msg('any number')], ...[1, 2, 3, 5, 10].map((count) => [count, String(count)] as const)],
      budget,
      (value) => session.send({ type: 'configure', budget: value }),
    )}
    <div class="row">
      <button @click=${() => sendAndClose({ type: 'clear' })}>
        ${icon('erase')}${msg('Clear all obstacles')}
      </button>
      <button @click=${() => sendAndClose({ type: 'reset', keepObstacles: true })}>
        ${icon('reset')}${msg('Start again with these obstacles')}
      </button>
    </div>
  </section>`;
}

const OFFERED_MELT = 5;

/** Melting, once a crowd's ice has stopped most of the animals. */
export function offer(session: Session): TemplateResult | typeof nothing {
  const { state, room } = session.connection;
  if (state.game !== 'ocean' || state.life || room.settings.melt !== null || session.activity) return nothing;
  if (!state.obstacles.some(({ by }) => by !== undefined && by !== HOST)) return nothing;
  const stopped = takeTurns(state).filter(({ outcome }) => outcome === 'blocked');
  if (stopped.length * 2 <= state.animals.length) return nothing;
  return html`<button class="offer" @click=${() => session.send({ type: 'configure', melt: OFFERED_MELT })}>
    ${msg('Most animals are stuck. Let the ice melt')}
  </button>`;
}
