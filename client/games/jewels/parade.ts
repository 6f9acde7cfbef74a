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
import '../../components/fit.ts';
import { spotsFor, type Spot } from './parade-spots.ts';
import { write } from '../../board/painting.ts';
import { landScene } from './land.ts';
import './parade.css';
import { halo, trail } from '../../board/overlays.ts';
import type { Figure, Painter } from '../../board/scene.ts';
import { Measure, reducedMotion } from '../../browser/measure.ts';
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
/** With this much more width than the map needs, the names stand beside it. */
const WIDE = 1.2;
const GOLDEN_ANGLE = 2.4;

/** Each trail keeps to a lane of its own within the cells, so that those on one route can be told apart. */
function laneOf(place: number, count: number): Cell {
  const reach = count === 1 ? 0 : 0.36 * Math.sqrt((place + 0.5) / count);
  return { row: reach * Math.sin(place * GOLDEN_ANGLE), col: reach * Math.cos(place * GOLDEN_ANGLE) };
}

/** A robot's number on a disc in its colour: in a corner if it has the cell to itself, and otherwise in its place. */
function badge(number: number, hue: number, { size }: Spot): Painter {
  const radius = Math.min(0.22, size / 2);
  return (pen, scene) => {
    if (size === 1) pen.translate(0.28, -0.28);
    halo(hue, radius)(pen, scene);
    write(pen, String(number), radius * 1.35, radius * 1.6);
  };
}

/** Many robots on one map at once, each with its owner's colour and number. The runners come best first. It emits `done` at the end. */
@customElement('gr-parade')
export class Parade extends View {
  @property({ attribute: false }) map!: Jewels;
  @property({ attribute: false }) runners: readonly Runner[] = [];
  @property() heading = '';
  readonly #measure = new Measure(this);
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
    // The numbers follow the names, and so give no rank away.
    const roll = runners.toSorted((a, b) => a.name.localeCompare(b.name));
    const spots = spotsFor(
      runners.map(({ route }) => cellsOnRoute(route.slice(0, shown), map.robot, 'from').at(-1) ?? map.robot),
      ground,
    );
    const robots = runners.flatMap((runner, place): Figure[] => {
      const [spot, { hue }] = [spots[place], runner];
      const sprite = ROBOT_SPRITES[this.#statusOf(runner)];
      const above = spot && badge(roll.indexOf(runner) + 1, hue, spot);
      return spot
        ? [
            {
              row: spot.row,
              col: spot.col,
              id: `runner ${place}`,
              sprite,
              tint: hue,
              scale: spot.size,
              above,
            },
          ]
        : [];
    });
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
    const { width, height } = this.#measure;
    const shape = ground.cols / ground.rows;
    return html`<div
      class="parade ${width > WIDE * shape * height ? 'beside' : ''}"
      .style=${`--map:${height * shape}px`}
    >
      <p class="headline">
        ${this.heading ? html`<span>${this.heading}</span>` : nothing}
        <span>${msg(str`Command ${shown}`)}</span>
        <span>${msg(str`Finished: ${home} of ${runners.length}`)}</span>
      </p>
      <gr-board
        .zoomable=${false}
        .scene=${{ ...ground, figures, overlays, frame: { sequence: '', number: shown } }}
      ></gr-board>
      <gr-fit tabindex="0"
        ><ol class="roll">
          ${roll.map((runner, index) => this.#rollEntry(runner, index + 1))}
        </ol></gr-fit
      >
    </div>`;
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

  #rollEntry(runner: Runner, number: number): TemplateResult {
    const status = this.#statusOf(runner);
    return html`<li class=${status} .style=${`--hue:${runner.hue}`}>
      <b>${number}</b><bdi translate="no">${runner.name}</bdi>
      ${icon('check')}${status === 'won' ? html`<span class="unseen">${msg('finished')}</span>` : nothing}
    </li>`;
  }
}
