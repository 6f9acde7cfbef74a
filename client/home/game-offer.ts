import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import recordings from 'virtual:recordings';
import { turnOf, type Board, type GameName } from '../../shared/games/models.ts';
import { unpackReplay } from '../../shared/protocol/replay.ts';
import { dialog } from '../components/dialog.ts';
import { icon } from '../components/icons.ts';
import { Lazy } from '../components/lazy.ts';
import { View } from '../components/view.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import type { BoardUse } from './board-use.ts';
import './games.css';
import './live-game.ts';
import { makeRoom } from './make-room.ts';

const GAME_CARD = new Lazy(() => import('./game-card.ts'));

/** A game on the home page: a live picture, one button that plays it, and the way to all other choices. */
@customElement('gr-game-offer')
export class GameOffer extends View {
  @property() game!: GameName;
  @state() private isChoosing = false;
  @state() private refusal: (() => string) | undefined;

  override render(): TemplateResult {
    const { game } = this;
    const { appearance, blurb } = GAME_VIEWS[game];
    const name = appearance.name();
    const { start, deltas } = unpackReplay(recordings[game], []);
    const play = async (): Promise<void> => {
      this.refusal = await makeRoom({ game, mode: 'class' }, { isPlaying: recordings[game].playsItself });
    };
    return html`<section class="card game" aria-label=${name}>
        <gr-live-game .first=${start} .next=${(board: Board) => deltas[turnOf(board)]}></gr-live-game>
        <div>
          <h2>${name}</h2>
          <p class="blurb">${blurb()}</p>
          <button class="primary large" aria-label=${msg(str`Play ${name}`)} @click=${play}>
            ${icon('play')}${msg('Play', { id: 'play-a-game' })}
          </button>
          <p class="problem" role="alert">${this.refusal?.()}</p>
          <button class="quiet" @click=${() => (this.isChoosing = true)}>
            ${msg('With a class or friends…')}
          </button>
        </div>
      </section>
      ${
        this.isChoosing
          ? dialog(
              name,
              GAME_CARD.render(() => this.#choices()),
              () => (this.isChoosing = false),
              'wide',
            )
          : nothing
      }`;
  }

  #choices(): TemplateResult {
    const use = (mode: 'class' | 'friends', label: string): BoardUse => ({
      label,
      run: (board, title) => makeRoom({ ...board, mode, title }, { opens: 'lobby' }),
    });
    const uses = [use('class', msg('Start with a class')), use('friends', msg('Start with friends'))];
    return html`<gr-game-card game=${this.game} titled .uses=${uses}></gr-game-card>
      <p class="aside">
        ${msg('With a class, you step and drivers take turns. With friends, everyone may step, play, reset and drive.')}
      </p>`;
  }
}
