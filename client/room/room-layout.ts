import { html, nothing, type TemplateResult } from 'lit';
import type { Session } from '../session/session.ts';
import './counters.ts';
import { lessonPrompt } from './lesson-prompt.ts';
import './room-layout.css';
import './stage.ts';
import './status.ts';

/** What a page puts around its board. */
export interface RoomParts {
  /** The shared or own board with its counters, unless given. */
  readonly middle?: TemplateResult | undefined;
  /** These are always in view, with the board and the status. */
  readonly controls: unknown;
  /** These may have to be scrolled to. */
  readonly more: unknown;
  /** A third column, where there is room for one. */
  readonly people?: unknown;
  /** A strip across the top, where there is room for one. */
  readonly steps?: unknown;
  readonly isWide?: boolean;
  /** Set if what follows the controls is now the main thing, as a podium is. */
  readonly isOver?: boolean;
}

/** The one layout of the players', the spectators' and the host's pages. */
export function roomLayout(
  session: Session,
  { middle, controls, more, people, steps, isWide, isOver }: RoomParts,
): TemplateResult {
  return html`<main class="room ${people ? 'hosting' : ''} ${isWide ? 'wide' : ''} ${isOver ? 'over' : ''}">
    <div class="in-view">
      ${middle ?? html`<gr-counters .session=${session}></gr-counters><gr-stage .session=${session}></gr-stage>`}
      <gr-status .session=${session}></gr-status>
      <div class="controls">${lessonPrompt(session)}${controls}</div>
    </div>
    <div class="more">
      ${steps ? html`<div class="steps-strip">${steps}</div>` : nothing}
      <div class="side">${more}</div>
      ${people ? html`<div class="side people">${people}</div>` : nothing}
    </div>
  </main>`;
}
