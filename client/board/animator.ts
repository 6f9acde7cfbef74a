import type { Cell } from '../../shared/grid.ts';
import { reducedMotion } from '../browser/measure.ts';
import { motionBetween, nudge, progress, type Motion } from './motion.ts';
import { paintFigures } from './paint-figures.ts';
import { paintOverlays } from './paint-overlays.ts';
import type { Placement, Scene } from './scene.ts';
import { loadSprites } from './sprites.ts';

/** Gives a canvas a size in device pixels, and its pen. Setting the size it already has would clear it. */
export function penOf(
  canvas: HTMLCanvasElement | null,
  width: number,
  height: number,
): CanvasRenderingContext2D | null {
  if (canvas && (canvas.width !== Math.round(width) || canvas.height !== Math.round(height))) {
    Object.assign(canvas, { width: Math.round(width), height: Math.round(height) });
  }
  return canvas?.getContext('2d') ?? null;
}

/** Paints scenes, at most once a frame, and keeps painting while something moves. */
export class Animator {
  #scene: Scene | undefined;
  #motion: Motion | undefined;
  #turnedAt = -Infinity;
  #isRequested = false;

  /** `prepare` clears the canvas for a frame, and says where on it the scene lies. */
  constructor(
    private readonly prepare: (
      scene: Scene,
    ) => { pen: CanvasRenderingContext2D; placement: Placement } | undefined,
  ) {}

  show(scene: Scene): void {
    const before = this.#scene;
    this.#scene = scene;
    const [was, is] = [before?.frame, scene.frame];
    if (was?.sequence !== is?.sequence || was?.number !== is?.number) {
      const now = performance.now();
      const isNext = before && was && was.sequence === is?.sequence && is.number === was.number + 1;
      const moves = isNext && !scene.movesUntil && !reducedMotion.matches && !document.hidden;
      this.#motion = moves ? motionBetween(before, scene, now, now - this.#turnedAt) : undefined;
      this.#turnedAt = now;
    }
    void loadSprites(new Set(scene.figures.map(({ sprite }) => sprite)))?.then(() => this.repaint());
    this.repaint();
  }

  /** Shows a figure bumping into the cell in a direction. */
  nudge(id: string, towards: Cell): void {
    const figure = this.#scene?.figures.find((candidate) => candidate.id === id);
    if (!figure || reducedMotion.matches) return;
    this.#motion = nudge(figure, towards, performance.now());
    this.repaint();
  }

  repaint(): void {
    if (this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame(() => this.#paint());
  }

  #paint(): void {
    this.#isRequested = false;
    const scene = this.#scene;
    const target = scene && this.prepare(scene);
    if (!scene || !target) return;
    const now = performance.now();
    paintOverlays(target.pen, scene, target.placement, 'below');
    paintFigures(target.pen, scene, target.placement, this.#motion, now);
    paintOverlays(target.pen, scene, target.placement, 'above');
    const { trips = 1, splashes = 1 } = this.#motion ? progress(this.#motion, now) : {};
    if (trips < 1 || splashes < 1 || now < (scene.movesUntil ?? 0)) this.repaint();
    else this.#motion = undefined;
  }
}
