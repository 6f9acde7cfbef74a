import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { TYPEFACE } from '../board/painting.ts';

/** One line of a plot. */
export interface PlotLine {
  readonly xs: readonly number[];
  readonly ys: readonly number[];
  /** The series whose colour it has. The second is dashed. */
  readonly series: number;
  /** It goes by the axis on the right. */
  readonly isApart?: boolean | undefined;
  readonly isFaint?: boolean;
  /** Written where it ends. */
  readonly label?: string | undefined;
}

/** What a plot shows. */
export interface PlotContent {
  readonly lines: readonly PlotLine[];
  /** Set if the horizontal axis counts things, from zero, and is not time. */
  readonly xLabel?: string;
  readonly yLabel?: string;
}

const DASHES = [[], [7, 5]];
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].flatMap((power) => [
  power,
  2 * power,
  5 * power,
]);

/** Axes by uPlot, with lines drawn over them. uPlot's own series would all have to share one rising list of x. */
export class Plot {
  readonly #plot: UPlot;
  readonly #style: CSSStyleDeclaration;

  constructor(
    target: HTMLElement,
    private content: PlotContent,
  ) {
    const style = (this.#style = getComputedStyle(target));
    const size = parseFloat(style.fontSize);
    const font = `${size}px ${TYPEFACE}`;
    const axis = {
      stroke: style.color,
      font,
      labelFont: font,
      labelSize: size * 1.3,
      grid: { stroke: style.getPropertyValue('--line'), width: 1 },
      ticks: { show: false },
      incrs: WHOLE_STEPS,
    };
    const upright: UPlot.Axis = {
      ...axis,
      size: (_plot, labels) => size * (1 + 0.62 * Math.max(3, labels?.at(-1)?.length ?? 0)),
      space: size * 1.6,
    };
    const hasApart = content.lines.some(({ isApart }) => isApart);
    const fromZero = (isApart: boolean): UPlot.Scale => ({
      range: () => [
        0,
        Math.max(1, ...this.content.lines.flatMap((line) => (!!line.isApart === isApart ? line.ys : []))) *
          1.1,
      ],
    });
    const options: UPlot.Options = {
      width: target.clientWidth,
      height: target.clientHeight,
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: () => this.#xRange() }, y: fromZero(false), apart: fromZero(true) },
      axes: [
        { ...axis, size: size * 1.9, space: size * 4, label: content.xLabel },
        { ...upright, label: content.yLabel },
        ...(hasApart
          ? [{ ...upright, scale: 'apart', side: 1, stroke: this.#colour(1), grid: { show: false } }]
          : []),
      ],
      series: [{}, ...['y', 'apart'].map((scale) => ({ scale, paths: () => null, points: { show: false } }))],
      hooks: {
        draw: [
          (plot) => this.content.lines.forEach((line) => this.#paint(plot, line, size * devicePixelRatio)),
        ],
      },
    };
    this.#plot = new UPlot(options, [[]], target);
  }

  show(content: PlotContent): void {
    this.content = content;
    this.#plot.setData([
      [0, 1],
      [0, 1],
      [0, 1],
    ]);
  }

  destroy(): void {
    this.#plot.destroy();
  }

  #colour(series: number): string {
    return this.#style.getPropertyValue(`--series-${series}`);
  }

  #xRange(): [number, number] {
    const xs = this.content.lines.flatMap((line) => line.xs);
    const first = this.content.xLabel || xs.length === 0 ? 0 : Math.min(...xs);
    return [first, Math.max(first + 10, ...xs) * (this.content.xLabel ? 1.05 : 1)];
  }

  #paint(plot: UPlot, { xs, ys, series, isApart, isFaint, label }: PlotLine, size: number): void {
    const pen = plot.ctx;
    const points = xs.map(
      (x, index) =>
        [plot.valToPos(x, 'x', true), plot.valToPos(ys[index] ?? 0, isApart ? 'apart' : 'y', true)] as const,
    );
    const end = points.at(-1);
    if (!end) return;
    pen.save();
    const width = size / (isFaint || points.length > 200 ? 8 : 4.5);
    Object.assign(pen, {
      strokeStyle: this.#colour(series),
      fillStyle: this.#colour(series),
      lineWidth: width,
      lineJoin: 'round',
      globalAlpha: isFaint ? 0.3 : 1,
    });
    pen.setLineDash((DASHES[series] ?? []).map((length) => (length * width) / 3));
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    pen.stroke();
    pen.beginPath();
    pen.arc(...end, size / 4, 0, Math.PI * 2);
    pen.fill();
    Object.assign(pen, {
      globalAlpha: 1,
      fillStyle: this.#style.color,
      font: `700 ${size}px ${TYPEFACE}`,
      textAlign: 'right',
      textBaseline: 'bottom',
    });
    if (label) pen.fillText(label, ...end);
    pen.restore();
  }
}
