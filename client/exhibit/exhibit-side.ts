import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import '../commentary/commentary.ts';
import '../room/chart.ts';
import '../room/crowd.ts';
import '../room/invitation.ts';
import { countersOnShow } from '../room/wall.ts';
import type { Session } from '../session/session.ts';
import './exhibit-side.css';
import { callToOtherGame } from './next-up.ts';

/** What stands beside an exhibit's board between rounds. To a passer-by, the invitation is the main thing. */
export function exhibitSide(session: Session): TemplateResult {
  const { room } = session.connection;
  const isCountingDown = room.nextAt !== undefined;
  return html`
    <h2 class="call">${callToOtherGame(room) ?? msg('Can you save the sea lions?')}</h2>
    <gr-invitation .session=${session}></gr-invitation>
    <gr-next-up .session=${session}></gr-next-up>
    ${isCountingDown ? nothing : countersOnShow(session)}
    <gr-commentary .session=${session}></gr-commentary>
    ${
      isCountingDown
        ? html`<gr-crowd isArriving .session=${session}></gr-crowd>`
        : html`<gr-chart data-gives-way="0.7" .session=${session}></gr-chart>`
    }
  `;
}
