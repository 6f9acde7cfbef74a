import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Measures } from '../../shared/games/game.ts';
import { modelOf, turnOf, type Board } from '../../shared/games/models.ts';
import type { History, EarlierChart } from '../../shared/protocol/api.ts';
import type { Series } from '../board/appearance.ts';
import { Measure } from '../browser/measure.ts';
import { Ticker } from '../browser/ticker.ts';
import { icon } from '../components/icons.ts';
import { GAME_VIEWS } from '../games/registry.ts';
import { SessionView } from '../session/session-view.ts';
import './chart.css';
import { Plot, type PlotLine } from './plot.ts';
import { runName } from './run-name.ts';

/** With more rows than this the history is fetched again, which thins it. */
const MOST_ROWS = 2000;

/** The room's history as lines, over those of earlier runs. It is fetched once for each course of history, and grows with each turn. */
@customElement('gr-chart')
export class Chart extends SessionView {
  /** The rows as drawn, by turn. */
  rows: Measures[] = [];
  readonly #measure = new Measure(this);
  /** Asks again after a failure. */
  readonly ticker = new Ticker(this, 3000);
  #fetchedFor: string | undefined;
  #isFetching = false;
  #failedAt = -Infinity;
  #plot: Plot | undefined;
  @state() private earlier: readonly EarlierChart[] = [];
  @state() private showsEarlier = true;
  /** Whether the second series is plotted against the first, and not both against time. */
  @state() private isPhase = false;
  #builtFor = '';
  #drawn: readonly Measures[] = [];

  protected override listen(): (() => void)[] {
    const { connection } = this.session;
    const stop = connection.replica.applied.listen((delta, before) => {
      const { state } = connection;
      if (delta.type === 'rewound' || delta.type === 'board-loaded') [this.rows, this.earlier] = [[], []];
      else if (turnOf(state) > turnOf(before.board))
        this.rows = [...this.rows, modelOf(state).measure(state)];
    });
    return [stop, connection.replica.replaced.listen(() => (this.rows = [])), () => this.#takeDown()];
  }

  override render(): TemplateResult {
    const { earlier, isPhase, showsEarlier } = this;
    const isExperiment = !!modelOf(this.#board).conditions?.(this.#board);
    return html`
      <div class="legend">
        ${isPhase ? nothing : this.#series.map(({ label }, index) => html`<span class="series-${index}">${label}</span>`)}
        <span class="switches">
          ${earlier.length > 0 ? html`<button class="quiet square" aria-label=${msg('Compare runs')} title=${msg('Compare runs')} aria-pressed=${showsEarlier} @click=${() => (this.showsEarlier = !showsEarlier)}>${icon('undo')}</button>` : nothing}
          ${isExperiment || isPhase ? html`<button class="quiet square" aria-label=${this.#phaseName} title=${this.#phaseName} aria-pressed=${isPhase} @click=${() => (this.isPhase = !isPhase)}>${icon('spiral')}</button>` : nothing}
        </span>
      </div>
      <div
        class="plot"
        role="img"
        aria-label=${isPhase ? this.#phaseName : msg('Chart of the history')}
      ></div>
      <ul class="runs">
        ${showsEarlier ? earlier.map((run) => html`<li>${runName(run, this.session.connection.room)}</li>`) : nothing}
      </ul>
    `;
  }

  override updated(): void {
    if (this.#fetchedFor !== this.session.runsVersion || this.rows.length > MOST_ROWS) void this.#fetch();
    this.#draw();
  }

  get #board(): Board {
    return this.session.connection.state;
  }

  get #series(): Series[] {
    return GAME_VIEWS[this.#board.game].appearance.series(this.#board);
  }

  get #phaseName(): string {
    const [across, up] = this.#series;
    return msg(str`${up?.label} against ${across?.label.toLocaleLowerCase()}`);
  }

  async #fetch(): Promise<void> {
    if (this.#isFetching || performance.now() - this.#failedAt < 2000) return;
    this.#isFetching = true;
    const { runsVersion } = this.session;
    const history = await this.session
      .fetch<History & { earlier: EarlierChart[] }>('history?earlier=true')
      .catch(() => undefined);
    this.#isFetching = false;
    if (!history) this.#failedAt = performance.now();
    else if (runsVersion === this.session.runsVersion) {
      const last = Number(history.rows.at(-1)?.[0]);
      this.rows = [...history.rows, ...this.rows.filter(([turn]) => Number(turn) > last)];
      this.#fetchedFor = runsVersion;
      this.earlier = history.earlier;
    }
    this.requestUpdate();
  }

  #draw(): void {
    const target = this.querySelector<HTMLElement>('.plot');
    // An update may come after it has left the page, and nothing would take that plot down.
    if (!target || !this.isConnected) return;
    const earlier = this.showsEarlier ? this.earlier : [];
    const plan = [
      target.clientWidth,
      target.clientHeight,
      this.#measure.look,
      this.isPhase,
      earlier.map(({ seq }) => seq),
      this.#series.map(({ label }) => label),
    ].join();
    if (plan !== this.#builtFor) this.#takeDown();
    else if (this.rows === this.#drawn) return;
    this.#builtFor = plan;
    this.#drawn = this.rows;
    // A turn that came by socket just after the history that already held it is there twice.
    const rows = this.rows.filter(([turn], index) => !(Number(turn) <= Number(this.rows[index - 1]?.[0])));
    const lines = [
      ...earlier.flatMap((run) => this.#linesOf(run.rows, String(run.run))),
      ...this.#linesOf(rows),
    ];
    const [across, up] = this.#series;
    const content = { lines, ...(this.isPhase && { xLabel: across?.label, yLabel: up?.label }) };
    (this.#plot ??= new Plot(target, content)).show(content);
  }

  /** The lines of one run. An earlier one has a label. */
  #linesOf(rows: readonly Measures[], label?: string): PlotLine[] {
    const { columns } = modelOf(this.#board);
    const values = (index: number): number[] => rows.map((row) => Number(row[index]));
    const isFaint = label !== undefined;
    const lines = this.#series.map(({ column, isApart }, series) => ({
      xs: values(0),
      ys: values(columns.indexOf(column)),
      series,
      isApart,
      isFaint,
      label: series === 0 ? label : undefined,
    }));
    const [across, up] = lines;
    return this.isPhase && across && up ? [{ xs: across.ys, ys: up.ys, series: 0, isFaint, label }] : lines;
  }

  #takeDown(): void {
    this.#plot?.destroy();
    this.#plot = undefined;
    this.#builtFor = '';
  }
}
