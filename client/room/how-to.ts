import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../board/picture.ts';
import type { RulePicture } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { SessionView } from '../session/session-view.ts';
import { activityView } from './views.ts';
import './how-to.css';

/** The rules of what is being played, in three pictures. */
@customElement('gr-how-to')
export class HowTo extends SessionView {
  override render(): unknown {
    const { activity, board } = this.session;
    const ofActivity = activity && activityView(activity.kind)?.howTo?.(activity);
    return ofActivity
      ? pictureList(ofActivity)
      : GAME_VIEWS[board.game].howTo?.render((pictures) => pictureList(pictures()));
  }
}

function pictureList(pictures: readonly RulePicture[]): TemplateResult {
  return html`<ol class="how-to">
    ${pictures.map(({ scene, text }) => html`<li><gr-picture .scene=${scene}></gr-picture>${text}</li>`)}
  </ol>`;
}
