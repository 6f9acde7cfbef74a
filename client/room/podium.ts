import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { PODIUM_PLACES } from '../../shared/activities/scores.ts';
import type { Tile, Wall } from '../../shared/activities/wall.ts';
import { scoreLine, type ActivityView } from '../activities/activity-view.ts';
import { cue } from '../components/cue.ts';
import { nameTag } from '../components/name-tag.ts';
import type { Session } from '../session/session.ts';
import './podium.css';

/** A place names those who share it up to about this many letters, and counts the rest. */
const MOST_LETTERS = 110;
const LETTERS_A_GAP = 4;

/** The seats that a place names. A player is the first on their own phone. */
function named({ whoIs, connection }: Session, tied: readonly Tile[]): string[] {
  const seats = tied
    .map(({ seat }) => seat)
    .sort((a, b) => Number(b === connection.seat) - Number(a === connection.seat));
  let letters = 0;
  const fitting = seats.filter(
    (seat) => (letters += (whoIs(seat)?.name.length ?? 0) + LETTERS_A_GAP) <= MOST_LETTERS,
  );
  // One more name takes little more space than saying that there is one.
  return fitting.length === seats.length - 1 ? seats : fitting;
}

/** The first three places, each with those who share it. Nobody stands there for nothing. */
export function podium(session: Session, view: ActivityView, { tiles }: Wall): TemplateResult {
  const worthy = tiles.filter(({ onPodium }) => onPodium);
  if (worthy.length === 0) return html`<p>${msg('Nobody has scored this time.')}</p>`;
  const step = (place: number): TemplateResult | typeof nothing => {
    const tied = worthy.filter(({ rank }) => rank === place);
    const [first] = tied;
    if (!first) return nothing;
    const seats = named(session, tied);
    const more = tied.length - seats.length;
    return html`<li class="place-${place}">
      <b>${place}</b>
      <div>
        <p class="winners">
          ${seats.map((seat) => nameTag(session.whoIs(seat)))}
          ${more > 0 ? html`<span>${msg(str`and ${more} more`)}</span>` : nothing}
        </p>
        <small
          >${[scoreLine(view, first), session.activity && view.tieBreak?.(first, session.activity)].filter(Boolean).join(' · ')}</small
        >
      </div>
    </li>`;
  };
  return html`<ol class="podium" aria-label=${msg('Podium')} ${ref(cue('news'))}>
    ${PODIUM_PLACES.map(step)}
  </ol>`;
}
