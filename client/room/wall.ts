import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { PuzzleActivity } from '../../shared/activities/models.ts';
import type { Tile } from '../../shared/activities/wall.ts';
import { modelOf } from '../../shared/games/models.ts';
import { cellAt } from '../../shared/grid.ts';
import type { Replay } from '../../shared/protocol/api.ts';
import { scoreText } from '../activities/activity-view.ts';
import '../board/picture.ts';
import type { Scene } from '../board/scene.ts';
import { Measure } from '../browser/measure.ts';
import { icon } from '../components/icons.ts';
import { nameTag } from '../components/name-tag.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { SessionView } from '../session/session-view.ts';
import type { Session } from '../session/session.ts';
import './counters.ts';
import { frozenSign } from './stage.ts';
import { activityMiddle, activityView, puzzleOnShow, showsBoard } from './views.ts';
import './activities.css';

const SMALLEST_TILE_PX = 72;
const TILE_HEIGHT = 1.28;
/** A longer name is set smaller, so that it fits its tile whole. */
const LETTERS_ON_TILE = 14;

/** The counters for {@link stageOrWall}: those of the shared board or of a replay, and none for a wall. */
export function countersOnShow(session: Session): TemplateResult | typeof nothing {
  return !showsBoard(session) && !session.replay
    ? nothing
    : html`<gr-counters .session=${session}></gr-counters>`;
}

/** The middle of a page that has no board of its own: the wall during an activity with own boards, and otherwise the shared board. */
export function stageOrWall(session: Session): TemplateResult {
  const middle = activityMiddle(session);
  if (middle) return html`<div class="middle">${middle}</div>`;
  return puzzleOnShow(session)
    ? html`<gr-wall .session=${session}></gr-wall>`
    : html`<gr-stage .session=${session}></gr-stage>`;
}

/** Everyone's boards, ranked as far as this viewer is told their scores; or the one that the host has put in the spotlight, live or replayed. */
@customElement('gr-wall')
export class WallView extends SessionView {
  readonly #measure = new Measure(this);
  /** Names the replay that the host has asked for last. */
  #sequence: string | undefined;

  protected override listen(): (() => void)[] {
    return [() => this.#switchReplay(undefined)];
  }

  override willUpdate(): void {
    const { id, spotlight } = puzzleOnShow(this.session) ?? {};
    const sequence = spotlight?.replays ? `${id}/${spotlight.seat}/${spotlight.replays}` : undefined;
    if (sequence === this.#sequence) return;
    this.#switchReplay(sequence);
    if (spotlight && sequence) void this.#startReplay(`boards/${spotlight.seat}?activity=${id}`, sequence);
  }

  override render(): TemplateResult | typeof nothing {
    const { session } = this;
    const activity = puzzleOnShow(session);
    if (!activity) return nothing;
    const { wall } = session;
    const tiles = wall?.activityId === activity.id ? wall.tiles : [];
    const enlarged = tiles.find(({ seat }) => seat === activity.spotlight?.seat);
    if (enlarged) return html`${this.#spotlight(activity, enlarged)}${frozenSign(session)}`;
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
          (tile) => html`<li>${this.#tile(activity, tile)}</li>`,
        )}
      </ol>
      ${frozenSign(session)}
    `;
  }

  /** The largest width at which so many tiles all show. A tile is taller than wide, for its caption. */
  #tileSize(count: number): number {
    const { width, height } = this.#measure;
    const sizes = Array.from({ length: count }, (_, index) =>
      Math.min(width / (index + 1), height / Math.ceil(count / (index + 1)) / TILE_HEIGHT),
    );
    // Nobody scrolls a projector.
    return Math.floor(Math.max(this.session.connection.role === 'screen' ? 0 : SMALLEST_TILE_PX, ...sizes));
  }

  #sceneOf({ puzzle }: PuzzleActivity, { thumbnail = {} }: Tile): Scene {
    const { ground, sprites, kindName } = GAME_VIEWS[puzzle.game].appearance;
    const size = modelOf(puzzle).size(puzzle);
    const figures = Object.entries(thumbnail).flatMap(([kind, cells]) => {
      const appearance = { sprite: sprites[kind] ?? '', label: kindName(kind) };
      return cells.map((index) => ({ id: `${kind}:${index}`, ...cellAt(size, index), ...appearance }));
    });
    return { ...size, ground, figures };
  }

  #caption({ kind }: PuzzleActivity, tile: Tile): TemplateResult {
    const scored = scoreText(activityView(kind) ?? {}, tile);
    const player = this.session.whoIs(tile.seat);
    const scale = Math.min(1, Math.sqrt(LETTERS_ON_TILE / (player?.name.length ?? 1)));
    return html`<span class="caption" .style=${`--name:${scale}em`}>
      <span class="rank">${scored === undefined ? nothing : tile.rank}</span>${nameTag(player)}
      ${scored === undefined ? nothing : html`<b class=${tile.score === null ? 'open' : ''}>${scored}</b>`}
    </span>`;
  }

  #tile(activity: PuzzleActivity, tile: Tile): TemplateResult {
    const { session } = this;
    const hue = session.whoIs(tile.seat)?.hue ?? 0;
    const view = activityView(activity.kind);
    const picture = (): TemplateResult => {
      const plain = this.#sceneOf(activity, tile);
      const { scene = plain, progress = 0 } = view?.tile?.(activity, tile, plain, hue) ?? {};
      return html`<gr-picture .scene=${scene} .style=${`--hue:${hue};--progress:${progress}`}></gr-picture>`;
    };
    const content = html`${guard([tile, view], picture)}${this.#caption(activity, tile)}`;
    if (!session.isHost) return html`<div class="tile">${content}</div>`;
    return html`<button class="tile" @click=${() => session.send({ type: 'spotlight', seat: tile.seat })}>
      ${content}
    </button>`;
  }

  #spotlight(activity: PuzzleActivity, tile: Tile): TemplateResult {
    const { session } = this;
    const { replay } = session;
    const scene = replay
      ? {
          ...GAME_VIEWS[replay.board.game].appearance.scene(replay.board, session.whoIs),
          frame: { sequence: this.#sequence ?? '', number: replay.shown },
        }
      : this.#sceneOf(activity, tile);
    return html`<div class="spotlight">
      <div class="row">
        <span class="caption">${nameTag(session.whoIs(tile.seat))}</span>
        <span class="aside">${this.#legend(activity, tile)}</span>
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

  /** Says which attempt is on show, since the score is always that of the best. */
  #legend({ kind }: PuzzleActivity, tile: Tile): string {
    const view = activityView(kind);
    const scored = scoreText(view ?? {}, tile);
    const best = scored === undefined || tile.score === null ? scored : `${scored} (${view?.scoreName()})`;
    if (best === undefined) return msg('Their board as it stands');
    return this.session.replay
      ? msg(str`Their best attempt: ${best}`)
      : msg(str`Their board as it stands. Their best attempt: ${best}`);
  }

  #switchReplay(sequence: string | undefined): void {
    this.#sequence = sequence;
    this.session.showReplay(undefined);
  }

  async #startReplay(path: string, sequence: string): Promise<void> {
    try {
      const recorded = await this.session.fetch<Replay>(path);
      if (sequence === this.#sequence) this.session.showReplay(recorded);
    } catch (error) {
      this.session.notices.report(error);
    }
  }
}
