import { msg, str } from '@lit/localize';
import {
  FIRST_HEADING,
  runProgram,
  type Ending,
  type RunStep,
} from '../../../shared/activities/code/interpreter.ts';
import type { DrawnMap } from '../../../shared/activities/code/judge.ts';
import type { Program, Statement } from '../../../shared/activities/code/program.ts';
import { robotId } from '../../../shared/games/jewels/model.ts';
import { beside, type Direction } from '../../../shared/games/jewels/state.ts';
import { sameCell } from '../../../shared/grid.ts';
import { trail } from '../../board/overlays.ts';
import { cross } from '../../board/drawing.ts';
import { BRIGHT, DARK } from '../../board/painting.ts';
import type { Painter, Scene } from '../../board/scene.ts';
import { ROBOT_SPRITES } from '../../games/jewels/appearance.ts';
import { landScene } from '../../games/jewels/land.ts';
import { wayName } from './block-words.ts';

/** A long run goes faster, and then shows only some of its steps. */
const PACE = { slowestMs: 450, fastestMs: 40, inAllMs: 10_000 };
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

/** A program's run on one map, as far as it has been shown. */
export class Execution {
  readonly ending: Ending;
  readonly #steps: RunStep[] = [];
  #shown = 0;
  #frame = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasBegun = false;

  constructor(
    readonly program: Program,
    readonly drawn: DrawnMap,
    private readonly onChange: () => void,
  ) {
    this.ending = runProgram(program, drawn.map, (step) => this.#steps.push(step));
  }

  get isPlaying(): boolean {
    return this.#timer !== undefined;
  }

  get isOver(): boolean {
    return this.#hasBegun && this.#shown === this.#steps.length;
  }

  /** The statement of the step on show. */
  get statement(): Statement | undefined {
    return this.#steps[this.#shown - 1]?.statement;
  }

  get energy(): number | null {
    return this.#steps[this.#shown - 1]?.energy ?? this.drawn.map.energy;
  }

  play(): void {
    const eachMs = Math.max(PACE.fastestMs, Math.min(PACE.slowestMs, PACE.inAllMs / this.#steps.length));
    this.step(Math.max(1, Math.round((this.#steps.length * eachMs) / PACE.inAllMs)));
    if (!this.isOver) this.#timer = setTimeout(() => this.play(), eachMs);
  }

  step(count = 1): void {
    this.#hasBegun = true;
    this.#shown = Math.min(this.#steps.length, this.#shown + count);
    this.#frame++;
    this.pause();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.onChange();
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
    const outcome = this.ending === 'won' ? 'won' : 'lost';
    const figure = {
      ...robot,
      sprite: ROBOT_SPRITES[this.isOver ? outcome : 'playing'],
      above: pointer(heading),
      label: msg(str`robot, facing ${wayName(heading)}`),
    };
    const others = land.figures.filter(({ id }) => id !== robotId(map.level));
    const overlays = [trail([map.robot, ...past.map((step) => step.robot)], '#fff', 0.14)];
    if (this.isOver && this.ending === 'occupied' && moved)
      overlays.push(cross(beside(robot, moved), msg('in the way')));
    return {
      ...land,
      figures: [...others, { ...figure, id: 'robot' }],
      overlays,
      frame: { sequence: String(seed), number: this.#frame },
    };
  }
}
