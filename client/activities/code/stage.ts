import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { finaleMap, sourceOf } from '../../../shared/activities/code/maps.ts';
import type { CodeFinale, Code } from '../../../shared/activities/code/model.ts';
import { admittedIds } from '../../../shared/room/state.ts';
import { icon } from '../../components/icons.ts';
import '../../games/jewels/parade.ts';
import type { Runner } from '../../games/jewels/parade.ts';
import type { Session } from '../../session/session.ts';
import '../finale.css';
import { numberedTitle } from './challenge-words.ts';
import './class-progress.ts';
import './shown-program.ts';
import './stage.css';

function finale(session: Session, round: Code, { challenge, seed, runs }: CodeFinale): TemplateResult {
  const present = new Set(admittedIds(session.connection.room));
  const runners = runs.flatMap(({ seat, route, wins }): Runner[] =>
    present.has(seat) ? [{ name: '', hue: 0, ...session.whoIs(seat), route, wins }] : [],
  );
  const heading = `${msg('Finale')} · ${numberedTitle(challenge, round.titles)}`;
  const parade = html`<gr-parade
    class="show"
    heading=${heading}
    .map=${finaleMap(sourceOf(round, challenge), seed)}
    .runners=${runners}
  ></gr-parade>`;
  return html`<div>
    ${runners.length > 0 ? keyed(`${seed}/${runners.length}`, parade) : html`<p class="show caption-line">${heading}<br />${msg('There is no program yet.')}</p>`}
    ${
      session.isHost
        ? html`<div class="row">
            <button @click=${() => session.send({ type: 'finale', challenge })}>
              ${icon('play')}${msg('Another map')}
            </button>
            <button @click=${() => session.send({ type: 'finale', challenge: null })}>
              ${msg('Back to the class')}
            </button>
          </div>`
        : nothing
    }
  </div>`;
}

/** What Code has in the board's place: a finale, one student's program for those who may read it, or the whole class. */
export function codeStage(session: Session, round: Code): TemplateResult {
  const { showing } = round;
  const { role, room } = session.connection;
  if (showing && 'runs' in showing) return finale(session, round, showing);
  if (showing && (role === 'host' || role === 'screen') && admittedIds(room).includes(showing.seat))
    return html`<gr-shown-program
      .session=${session}
      .round=${round}
      .seat=${showing.seat}
      .challenge=${showing.challenge}
    ></gr-shown-program>`;
  return html`<gr-class-progress .session=${session} .round=${round}></gr-class-progress>`;
}
