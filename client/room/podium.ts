import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { PODIUM_PLACES } from '../../shared/activities/scores.ts';
import type { Wall } from '../../shared/activities/wall.ts';
import { scoreText, type ActivityView } from '../activities/activity-view.ts';
import { cue } from '../components/cue.ts';
import { nameTag } from '../components/name-tag.ts';
import type { Session } from '../session/session.ts';
import './podium.css';

/** The first three places, each with all who share it. Nobody stands there for nothing. */
export function podium(session: Session, view: ActivityView, { tiles }: Wall): TemplateResult {
  const worthy = tiles.filter(({ onPodium }) => onPodium);
  if (worthy.length === 0) return html`<p>${msg('Nobody has scored this time.')}</p>`;
  const step = (place: number): TemplateResult | typeof nothing => {
    const tied = worthy.filter(({ rank }) => rank === place);
    const [first] = tied;
    if (!first) return nothing;
    return html`<li class="place-${place} ${tied.length > 4 ? 'crowded' : ''}">
      <div class="winners">${tied.map(({ seat }) => nameTag(session.whoIs(seat)))}</div>
      <div class="step">
        <b>${place}</b><span>${view.scoreName()}: ${scoreText(view, first)}</span
        ><span>${view.tieBreak?.(first)}</span>
      </div>
    </li>`;
  };
  return html`<ol class="podium" aria-label=${msg('Podium')} ${ref(cue('news'))}>
    ${PODIUM_PLACES.map(step)}
  </ol>`;
}
