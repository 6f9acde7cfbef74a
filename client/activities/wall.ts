import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Contest } from '../../shared/activities/state.ts';
import type { Tile } from '../../shared/activities/wall.ts';
import { modelOf } from '../../shared/games/models.ts';
import { cellAt } from '../../shared/grid.ts';
import type { Replay } from '../../shared/protocol/api.ts';
import '../board/picture.ts';
import type { Scene } from '../board/scene.ts';
import { Measure } from '../browser/measure.ts';
import { icon } from '../components/icons.ts';
import { nameTag } from '../components/name-tag.ts';
import '../components/stage.ts';
import { statusLine } from '../components/status.ts';
import { RoomView } from '../components/view.ts';
import { Playback } from '../session/playback.ts';
import type { Session } from '../session/session.ts';
import './activities.css';
import { markText, scoreName } from './words.ts';

const REPLAY_PACE = { firstMs: 1000, eachMs: 350 };
const SMALLEST_TILE_PX = 96;

function contestOnShow({ connection }: Session): Contest | undefined {
  const { activity } = connection.room;
  return activity && activity.kind !== 'predict' && (!activity.results || activity.spotlight)
    ? activity
    : undefined;
}

/** The middle of a page that has no board of its own: the wall during a contest, and otherwise the shared board. */
export function stageOrWall(session: Session): TemplateResult {
  return contestOnShow(session)
    ? html`<gr-wall .session=${session}></gr-wall>`
    : html`<gr-stage .session=${session}></gr-stage>`;
}

/** Everyone's boards, ranked; or the one that the host has put in the spotlight, live or replayed. */
@customElement('gr-wall')
export class WallView extends RoomView {
  readonly #measure = new Measure(this);
  #replay: { readonly of: string; playback?: Playback } | undefined;

  protected override listen(): (() => void)[] {
    return [() => this.#replay?.playback?.stop()];
  }

  override willUpdate(): void {
    const spotlight = contestOnShow(this.session)?.spotlight;
    const wanted = spotlight?.replays ? `${spotlight.seat}/${spotlight.replays}` : undefined;
    if (wanted === this.#replay?.of) return;
    this.#replay?.playback?.stop();
    this.#replay = wanted === undefined ? undefined : { of: wanted };
    if (spotlight && wanted) void this.#startReplay(spotlight.seat);
  }

  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const contest = contestOnShow(session);
    if (!contest) return nothing;
    const { wall } = session.connection;
    const tiles = wall?.activityId === contest.id ? wall.tiles : [];
    const lit = tiles.find(({ seat }) => seat === contest.spotlight?.seat);
    if (lit) return html`${this.#spotlight(contest, lit)}${statusLine(session, '')}`;
    const hint = session.isHost ? msg('Choose a board to put it on the projector.') : '';
    return html`
      <ol
        class="wall"
        tabindex="0"
        aria-label=${msg("Everyone's boards")}
        .style=${`--tile:${this.#tileSize(tiles.length)}px`}
      >
        ${repeat(
          tiles,
          ({ seat }) => seat,
          (tile) => html`<li>${this.#tile(contest, tile)}</li>`,
        )}
      </ol>
      ${statusLine(session, tiles.length === 0 ? msg('Nobody has joined yet.') : hint)}
    `;
  }

  /** The largest width at which so many tiles all show. A tile is a fifth taller than wide, for its caption. */
  #tileSize(count: number): number {
    const { width } = this.#measure;
    const height = this.#measure.height - (this.querySelector('.status')?.clientHeight ?? 44) - 12;
    const sizes = Array.from({ length: count }, (_, index) =>
      Math.min(width / (index + 1), height / Math.ceil(count / (index + 1)) / 1.2),
    );
    return Math.floor(Math.max(SMALLEST_TILE_PX, ...sizes));
  }

  #sceneOf({ puzzle }: Contest, { thumbnail = {} }: Tile): Scene {
    const { ground, sprites, kindName } = this.session.look;
    const size = modelOf(puzzle).size(puzzle);
    const figures = Object.entries(thumbnail).flatMap(([kind, cells]) => {
      const look = { sprite: sprites[kind] ?? '', label: kindName(kind) };
      return cells.map((index) => ({ id: String(index), ...cellAt(size, index), ...look }));
    });
    return { ...size, ground, figures };
  }

  #caption(tile: Tile): TemplateResult {
    return html`<span class="caption">
      <span class="rank">${tile.rank}</span>${nameTag(this.session.whoIs(tile.seat))}
      <b class=${tile.score === null ? 'open' : ''}>${markText(tile)}</b>
    </span>`;
  }

  #tile(contest: Contest, tile: Tile): TemplateResult {
    const { session } = this;
    const content = html`<gr-picture .scene=${guard([tile], () => this.#sceneOf(contest, tile))}></gr-picture
      >${this.#caption(tile)}`;
    if (!session.isHost) return html`<div class="tile">${content}</div>`;
    return html`<button class="tile" @click=${() => session.send({ type: 'spotlight', seat: tile.seat })}>
      ${content}
    </button>`;
  }

  #spotlight(contest: Contest, tile: Tile): TemplateResult {
    const { session } = this;
    const { of: reel = '', playback } = this.#replay ?? {};
    const scene = playback
      ? { ...session.look.scene(playback.board, session.whoIs), frame: { reel, number: playback.shown } }
      : this.#sceneOf(contest, tile);
    return html`<div class="spotlight">
      <div class="row">
        ${this.#caption(tile)}<span class="aside">${scoreName(contest.kind)}</span>
        ${
          session.isHost
            ? html`<button @click=${() => session.send({ type: 'spotlight', seat: tile.seat, replay: true })}>
                  ${icon('play')}${msg('Replay')}
                </button>
                <button @click=${() => session.send({ type: 'spotlight', seat: null })}>
                  ${msg('Back')}
                </button>`
            : nothing
        }
      </div>
      <gr-board .scene=${scene} .zoomable=${false}></gr-board>
    </div>`;
  }

  async #startReplay(seat: string): Promise<void> {
    const replay = this.#replay;
    try {
      const recorded = await this.session.fetch<Replay>(`boards/${seat}`);
      if (replay && replay === this.#replay)
        replay.playback = new Playback(recorded, REPLAY_PACE, () => this.requestUpdate());
      this.requestUpdate();
    } catch (error) {
      this.session.complain(error);
    }
  }
}
