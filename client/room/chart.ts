import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Measures } from '../../shared/games/game.ts';
import { modelOf, turnOf } from '../../shared/games/models.ts';
import type { History } from '../../shared/protocol/api.ts';
import type { Series } from '../board/appearance.ts';
import { Measure } from '../browser/measure.ts';
import { Ticker } from '../browser/ticker.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { SessionView } from '../session/session-view.ts';
import './chart.css';

/** With more rows than this the history is fetched again, which thins it. */
const MOST_ROWS = 2000;
const DASHES = [[], [7, 5]];

/** The room's history as lines. It is fetched once for each course of history, and grows with each turn. */
@customElement('gr-chart')
export class Chart extends SessionView {
  /** The rows as drawn, by turn. */
  rows: Measures[] = [];
  readonly #measure = new Measure(this);
  /** Asks again after a failure. */
  readonly ticker = new Ticker(this, 3000);
  #fetchedFor: number | undefined;
  #isFetching = false;
  #failedAt = -Infinity;
  #plot: UPlot | undefined;
  #builtFor = '';
  #drawn: readonly Measures[] = [];

  protected override listen(): (() => void)[] {
    const { connection } = this.session;
    const stop = connection.replica.applied.listen((delta, before) => {
      const { state } = connection;
      if (delta.type === 'rewound' || delta.type === 'board-loaded') this.rows = [];
      else if (turnOf(state) > turnOf(before.board))
        this.rows = [...this.rows, modelOf(state).measure(state)];
    });
    return [stop, connection.replica.replaced.listen(() => (this.rows = [])), () => this.#takeDown()];
  }

  override render(): TemplateResult {
    return html`
      <ul class="legend">
        ${this.#series.map(({ label }, index) => html`<li class="series-${index}">${label}</li>`)}
      </ul>
      <div class="plot" role="img" aria-label=${msg('Chart of the history')}></div>
    `;
  }

  override updated(): void {
    if (this.#fetchedFor !== this.session.historyVersion || this.rows.length > MOST_ROWS) void this.#fetch();
    this.#draw();
  }

  get #series(): Series[] {
    const { state } = this.session.connection;
    return GAME_VIEWS[state.game].appearance.series(state);
  }

  async #fetch(): Promise<void> {
    if (this.#isFetching || performance.now() - this.#failedAt < 2000) return;
    this.#isFetching = true;
    const { historyVersion } = this.session;
    const history = await this.session.fetch<History>('history').catch(() => undefined);
    this.#isFetching = false;
    if (!history) this.#failedAt = performance.now();
    else if (historyVersion === this.session.historyVersion) {
      const last = Number(history.rows.at(-1)?.[0]);
      this.rows = [...history.rows, ...this.rows.filter(([turn]) => Number(turn) > last)];
      this.#fetchedFor = historyVersion;
    }
    this.requestUpdate();
  }

  #draw(): void {
    const { connection } = this.session;
    const { width, height, scheme } = this.#measure;
    const plan = [width, height, scheme.matches, this.#series.map(({ column }) => column)].join();
    if (plan !== this.#builtFor) this.#build();
    else if (this.rows === this.#drawn) return;
    this.#builtFor = plan;
    this.#drawn = this.rows;
    const { columns } = modelOf(connection.state);
    // A turn that came by socket just after the history that already held it is there twice.
    const rows = this.rows.filter(([turn], index) => !(Number(turn) <= Number(this.rows[index - 1]?.[0])));
    const values = (index: number): number[] => rows.map((row) => Number(row[index]));
    this.#plot?.setData([values(0), ...this.#series.map(({ column }) => values(columns.indexOf(column)))]);
  }

  #takeDown(): void {
    this.#plot?.destroy();
    this.#plot = undefined;
    this.#builtFor = '';
  }

  #build(): void {
    this.#takeDown();
    const target = this.querySelector<HTMLElement>('.plot');
    if (!target) return;
    const style = getComputedStyle(target);
    const size = parseFloat(style.fontSize);
    const series = this.#series;
    const colour = (index: number): string => style.getPropertyValue(`--series-${index}`);
    const axis = {
      stroke: style.color,
      font: `${size}px system-ui, sans-serif`,
      grid: { stroke: style.getPropertyValue('--line'), width: 1 },
      ticks: { show: false },
      incrs: [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].flatMap((power) => [power, 2 * power, 5 * power]),
    };
    const widthOf = (labels: readonly string[] | null): number =>
      size * (1 + 0.62 * Math.max(3, labels?.at(-1)?.length ?? 0));
    const upright: UPlot.Axis = { ...axis, size: (_plot, labels) => widthOf(labels), space: size * 1.6 };
    const fromZero: UPlot.Scale = { range: (_plot, _min, max) => [0, Math.max(1, max) * 1.1] };
    const options: UPlot.Options = {
      width: target.clientWidth,
      height: target.clientHeight,
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_plot, min, max) => [min, Math.max(max, min + 10)] },
        y: fromZero,
        apart: fromZero,
      },
      axes: [
        { ...axis, size: size * 1.9, space: size * 4 },
        upright,
        ...series
          .filter(({ isApart }) => isApart)
          .map(() => ({ ...upright, scale: 'apart', side: 1, stroke: colour(1), grid: { show: false } })),
      ],
      series: [
        {},
        ...series.map(({ isApart }, index) => ({
          scale: isApart ? 'apart' : 'y',
          stroke: colour(index),
          width: size / 4.5,
          dash: DASHES[index],
          points: { show: () => this.rows.length === 1, fill: colour(index) },
        })),
      ],
    };
    this.#plot = new UPlot(options, [[]], target);
  }
}
