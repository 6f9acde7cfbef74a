import { msg, str } from '@lit/localize';
import { FIRST_HEADING } from '../../../shared/activities/code/driver.ts';
import type { DrawnMap } from '../../../shared/activities/code/maps.ts';
import { robotId } from '../../../shared/games/jewels/model.ts';
import { beside, type Direction } from '../../../shared/games/jewels/state.ts';
import { sameCell } from '../../../shared/grid.ts';
import { trail } from '../../board/overlays.ts';
import { cross } from '../../board/drawing.ts';
import { BRIGHT, DARK } from '../../board/painting.ts';
import type { Painter, Scene } from '../../board/scene.ts';
import { ROBOT_SPRITES } from '../../games/jewels/appearance.ts';
import { landScene } from '../../games/jewels/land.ts';
import { python } from './python/python.ts';
import { wayName } from './block-words.ts';
import { runOfBlocks, runOfPython, type Run, type Runnable, type Step } from './run.ts';

/** A long run goes faster, and then shows only some of its steps. */
const PACE = { slowestMs: 450, fastestMs: 40, inAllMs: 10_000 };
/** In a longer run, playing passes over the lines in which Python only thinks. */
const MOST_IDLE_STEPS = 60;
const CUT_OFF_HASTE = 5;
const QUARTER_TURNS: Readonly<Record<Direction, number>> = { east: 0, south: 1, west: 2, north: 3 };

function pointer(heading: Direction): Painter {
  return (pen) => {
    pen.rotate((QUARTER_TURNS[heading] * Math.PI) / 2);
    pen.moveTo(0.42, -0.22);
    pen.lineTo(0.72, 0);
    pen.lineTo(0.42, 0.22);
    pen.closePath();
    Object.assign(pen, { fillStyle: BRIGHT, strokeStyle: DARK, lineWidth: 0.06 }).fill();
    pen.stroke();
  };
}

/** A program's run on one map, as far as it has been shown. Python is run when it is first played or stepped. */
export class Execution {
  /** Nothing until Python has run. */
  run: Run | undefined;
  #shown = 0;
  #frame = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasBegun = false;
  #running: Promise<void> | undefined;
  /** What is to happen once Python has run. */
  #wish: 'play' | 'step' | undefined;

  constructor(
    readonly code: Runnable,
    readonly drawn: DrawnMap,
    private readonly onChange: () => void,
  ) {
    if ('program' in code) this.run = runOfBlocks(code.program, drawn.map);
  }

  get isPlaying(): boolean {
    return this.#timer !== undefined || this.#wish === 'play';
  }

  get isOver(): boolean {
    return this.#hasBegun && this.#shown === this.#steps.length;
  }

  get hasWon(): boolean {
    return this.isOver && this.run?.ending === 'won';
  }

  /** How it has ended, once that has been shown. */
  get endingText(): string {
    return (this.isOver && this.run?.explain()) || '';
  }

  /** The step on show. */
  get step(): Step | undefined {
    return this.#steps[this.#shown - 1];
  }

  /** The line of an error, once the run has come to it. */
  get wrongLine(): number | undefined {
    return this.isOver ? this.run?.wrongLine : undefined;
  }

  get printed(): string {
    return this.run?.printed.slice(0, this.isOver ? Infinity : (this.step?.printed ?? 0)) ?? '';
  }

  get energy(): number | null {
    return this.step?.energy ?? this.drawn.map.energy;
  }

  get #steps(): readonly Step[] {
    return this.run?.steps ?? [];
  }

  /** Plays on, or shows one more step. Resolves when that has begun, or when it is known that there is no Python. */
  advance(way: 'play' | 'step'): Promise<void> {
    const { run, code, drawn } = this;
    if (run || !('source' in code))
      return Promise.resolve(way === 'play' ? this.#play() : this.#show(this.#shown + 1));
    this.#wish = way;
    this.onChange();
    return (this.#running ??= python
      .run(code.author, { source: code.source, map: drawn.map, isTraced: true })
      .then((result) => {
        const wish = this.#wish;
        [this.run, this.#running, this.#wish] = [
          result && runOfPython(result, drawn.map),
          undefined,
          undefined,
        ];
        return wish && result ? this.advance(wish) : this.onChange();
      }));
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#wish = undefined;
    this.onChange();
  }

  #play(): void {
    const steps = this.#steps;
    const skipsIdle = steps.length > MOST_IDLE_STEPS;
    const stops = steps.flatMap(({ isIdle }, index) => (skipsIdle && isIdle ? [] : index + 1));
    const eachMs = Math.max(PACE.fastestMs, Math.min(PACE.slowestMs, PACE.inAllMs / stops.length));
    const stride = Math.max(1, Math.round((stops.length * eachMs) / PACE.inAllMs));
    // A run that has been cut off is not worth waiting for.
    const isCutOff = 'source' in this.code && ['too-long', 'printing'].includes(this.run?.ending ?? '');
    this.#show(
      stops.filter((stop) => stop > this.#shown)[(isCutOff ? CUT_OFF_HASTE : 1) * stride - 1] ?? steps.length,
    );
    if (!this.isOver) this.#timer = setTimeout(() => this.#play(), eachMs);
  }

  #show(count: number): void {
    this.#hasBegun = true;
    this.#shown = Math.min(this.#steps.length, count);
    this.#frame++;
    this.pause();
  }

  /** The map, with the robot, its heading and the way that it came. */
  scene(): Scene {
    const { map, seed } = this.drawn;
    const past = this.#steps.slice(0, this.#shown);
    const { robot = map.robot, heading = FIRST_HEADING, moved } = past.at(-1) ?? {};
    const taken = past.flatMap((step) => step.taken);
    const land = landScene(
      map,
      map.items.filter((item) => !taken.some((cell) => sameCell(cell, item))),
    );
    const outcome = this.hasWon ? 'won' : 'lost';
    const figure = {
      ...robot,
      sprite: ROBOT_SPRITES[this.isOver ? outcome : 'playing'],
      above: pointer(heading),
      label: msg(str`robot, facing ${wayName(heading)}`),
    };
    const others = land.figures.filter(({ id }) => id !== robotId(map.level));
    const overlays = [trail([map.robot, ...past.map((step) => step.robot)], '#fff', 0.14)];
    if (this.isOver && this.run?.ending === 'occupied' && moved)
      overlays.push(cross(beside(robot, moved), msg('in the way')));
    return {
      ...land,
      figures: [...others, { ...figure, id: 'robot' }],
      overlays,
      frame: { sequence: String(seed), number: this.#frame },
    };
  }
}
