import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { isCollectable, ITEMS } from '../../../shared/games/jewels/items.ts';
import { robotId } from '../../../shared/games/jewels/model.ts';
import { cellsOnRoute } from '../../../shared/games/jewels/route.ts';
import {
  beside,
  DIRECTIONS,
  LETTERS,
  type Jewels,
  type PlacedItem,
} from '../../../shared/games/jewels/state.ts';
import { sameCell, type Cell } from '../../../shared/grid.ts';
import '../../board/board.ts';
import { icon } from '../../components/icons.ts';
import { nameTag } from '../../components/name-tag.ts';
import { landScene } from './land.ts';
import './parade.css';
import { namePlate, trail } from '../../board/overlays.ts';
import type { Figure } from '../../board/scene.ts';
import { reducedMotion } from '../../browser/measure.ts';
import { View } from '../../components/view.ts';
import { ROBOT_SPRITES } from './appearance.ts';

/** One robot of many. */
export interface Runner {
  readonly name: string;
  readonly hue: number;
  /** Its commands, as keys. */
  readonly route: string;
  /** Whether the route clears the map. */
  readonly wins: boolean;
}

const PACE = { inAllMs: 12_000, slowestMs: 450, fastestMs: 40, pauseMs: 1200 };
const LEADERS = 3;
/** A class of this size has room for every name. */
const ALL_NAMED = 6;
const GOLDEN_ANGLE = 2.4;

/** Each robot keeps to a lane of its own within the cells, so that those on one route can be told apart. */
function laneOf(place: number, count: number): Cell {
  const reach = count === 1 ? 0 : 0.36 * Math.sqrt((place + 0.5) / count);
  return { row: reach * Math.sin(place * GOLDEN_ANGLE), col: reach * Math.cos(place * GOLDEN_ANGLE) };
}

/** Many robots on one map at once, each in its owner's colour. The runners come best first. It emits `done` at the end. */
@customElement('gr-parade')
export class Parade extends View {
  @property({ attribute: false }) map!: Jewels;
  @property({ attribute: false }) runners: readonly Runner[] = [];
  /** Whether every runner is also listed, in the order of the names, and lit once their robot has won. */
  @property({ type: Boolean }) hasRoll = false;
  @state() private shown = 0;
  #paths: Cell[][] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#paths = this.runners.map(({ route }, place) => {
      const lane = laneOf(place, this.runners.length);
      return cellsOnRoute(route, this.map.robot, 'from').map(({ row, col }) => ({
        row: row + lane.row,
        col: col + lane.col,
      }));
    });
    this.shown = reducedMotion.matches ? this.#length : 0;
    this.#timer = setTimeout(() => this.#step(), PACE.pauseMs);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
  }

  /** A straggler may wander for ever, so the show ends when the route of nine in ten has. */
  get #length(): number {
    const lengths = this.runners.map(({ route }) => route.length).sort((a, b) => a - b);
    const lastWin = Math.max(0, ...this.runners.map(({ route, wins }) => (wins ? route.length : 0)));
    return Math.max(lastWin, lengths[Math.floor(lengths.length * 0.9)] ?? 0);
  }

  #step(): void {
    if (this.shown >= this.#length) return void this.dispatchEvent(new CustomEvent('done'));
    this.shown++;
    this.#timer = setTimeout(
      () => this.#step(),
      Math.max(PACE.fastestMs, Math.min(PACE.slowestMs, PACE.inAllMs / this.#length)),
    );
  }

  override render(): TemplateResult {
    const { map, runners, shown } = this;
    const ground = landScene(map, this.#itemsLeft);
    const robots = runners.map((runner, place) => this.#robot(runner, place)).reverse();
    const overlays = runners
      .map(({ hue }, place) =>
        trail(
          this.#paths[place]?.slice(0, shown + 1) ?? [],
          `hsl(${hue} 85% 48% / ${place < LEADERS ? 1 : 0.55})`,
          place < LEADERS ? 0.11 : 0.05,
        ),
      )
      .reverse();
    const figures = [...ground.figures.filter(({ id }) => id !== robotId(map.level)), ...robots];
    const home = runners.filter(({ wins, route }) => wins && route.length <= shown).length;
    return html`<p class="headline">
        ${msg(str`Command ${shown}`)} · ${msg(str`Finished: ${home} of ${runners.length}`)}
      </p>
      <gr-board
        .zoomable=${false}
        .scene=${{ ...ground, figures, overlays, frame: { sequence: '', number: shown } }}
      ></gr-board>
      ${
        this.hasRoll
          ? html`<ul class="roll" tabindex="0">
              ${runners.toSorted((a, b) => a.name.localeCompare(b.name)).map((runner) => this.#rollEntry(runner))}
            </ul>`
          : nothing
      }`;
  }

  /** The map follows the first runner, so a jewel goes when that one collects it. */
  get #itemsLeft(): readonly PlacedItem[] {
    const route = this.runners[0]?.route.slice(0, this.shown) ?? '';
    const reached = cellsOnRoute(route, this.map.robot, 'from')
      .filter((_, index) => route[index] === LETTERS.use)
      .flatMap((cell) => DIRECTIONS.map((way) => beside(cell, way)));
    return this.map.items.filter(
      (item) => !isCollectable(ITEMS[item.kind]) || !reached.some((cell) => sameCell(cell, item)),
    );
  }

  #statusOf({ route, wins }: Runner): Jewels['status'] {
    if (this.shown < Math.min(route.length, this.#length)) return 'playing';
    return wins ? 'won' : 'lost';
  }

  #rollEntry(runner: Runner): TemplateResult {
    const status = this.#statusOf(runner);

    return html`<li class=${status}>
      ${nameTag(runner)}${status === 'won' ? html`${icon('check')}<span class="unseen">${msg('finished')}</span>` : nothing}
    </li>`;
  }

  #cellOf(place: number): Cell {
    const path = this.#paths[place] ?? [];
    return path[Math.min(this.shown, path.length - 1)] ?? this.map.robot;
  }

  #robot(runner: Runner, place: number): Figure {
    const { name, hue } = runner;
    const at = this.#cellOf(place);
    const status = this.#statusOf(runner);
    const robot = { ...at, id: `runner ${place}`, sprite: ROBOT_SPRITES[status], tint: hue };
    const named = this.runners.length <= ALL_NAMED ? this.runners.length : LEADERS;
    if (place >= named) return { ...robot, scale: 0.55 };
    const group = Array.from({ length: named }, (_, other) => this.#cellOf(other)).filter(
      ({ row, col }) => Math.hypot(row - at.row, col - at.col) < this.map.size / 4,
    );
    return { ...robot, scale: 0.9, above: namePlate(at, name, hue, group, group.indexOf(at)) };
  }
}
