import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { GameName } from '../../shared/games/models.ts';
import '../board/picture.ts';
import { loadFailure } from '../components/load-failure.ts';
import type { RulePicture } from '../games/game-view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { SessionView } from '../session/session-view.ts';
import { activityView } from './views.ts';
import './how-to.css';

/** The rules of what is being played, in three pictures. */
@customElement('gr-how-to')
export class HowTo extends SessionView {
  @state() private ofGame: (() => RulePicture[]) | undefined;
  @state() private hasFailedToLoad = false;
  #game: GameName | undefined;

  override willUpdate(): void {
    const { game } = this.session.board;
    if (game === this.#game) return;
    this.#game = game;
    GAME_VIEWS[game].howTo?.().then(
      (pictures) => (this.ofGame = pictures),
      () => (this.hasFailedToLoad = true),
    );
  }

  override render(): TemplateResult {
    const { activity } = this.session;
    const pictures = (activity && activityView(activity.kind)?.howTo?.()) ?? this.ofGame?.() ?? [];
    if (pictures.length === 0 && this.hasFailedToLoad) return loadFailure();
    return html`<ol class="how-to">
      ${pictures.map(({ scene, text }) => html`<li><gr-picture .scene=${scene}></gr-picture>${text}</li>`)}
    </ol>`;
  }
}
