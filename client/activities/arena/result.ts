import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { ArenaRound } from '../../../shared/activities/arena/model.ts';
import type { Session } from '../../session/session.ts';
import { ranking } from './names.ts';
import { pilotButton } from './pilot-editor.ts';
import { topFive } from './top-five.ts';

/** How a round has ended for one player: their place, how near the next one was, and the best five. */
export function result(session: Session, { closing }: ArenaRound): TemplateResult | typeof nothing {
  if (!closing) return nothing;
  const lines = ranking(session, closing);
  const own = lines.find(({ robot }) => robot.seat === session.connection.seat);
  const scores = [
    ...lines.map(({ score }) => score),
    ...closing.robots.flatMap(({ seat, bag }) => (seat === null ? bag.value : [])),
  ];
  const lacking = own && Math.min(...scores.filter((score) => score > own.score)) - own.score;
  const words =
    lacking === Infinity
      ? msg('Nobody has collected more than you!')
      : msg(str`The next robot up had ${lacking} points more.`);
  return html`<section class="arena-result">
    ${own ? html`<h2>${own.score > 0 ? words : msg('No jewel this time. Go again!')}</h2>` : nothing}
    ${topFive(session, closing)} ${pilotButton(session)}
  </section>`;
}
