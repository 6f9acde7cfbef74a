import type { Cell, Size } from '../../shared/grid.ts';

/** The two colours of a board's chequer. */
export type Ground = readonly [string, string];

/** Paints with a pen whose unit is one cell, and whose origin is the middle of the cell in question. */
export type Painter = (pen: CanvasRenderingContext2D, scene: Scene) => void;

/** Something to draw on a cell. One that keeps its id from scene to scene is seen to move. */
export interface Figure extends Cell {
  readonly id: string;
  /** The address of its picture. */
  readonly sprite: string;
  /** What a screen reader says of it. */
  readonly label?: string;
  readonly flipped?: boolean;
  readonly faint?: boolean;
  /** It only marks where something was, and goes without a splash. */
  readonly isGhost?: boolean;
  /** The hue of its owner, with which it is washed. */
  readonly tint?: number | undefined;
  /** Its size, in cells. */
  readonly scale?: number;
  /** What travels with it, below it and above it. */
  readonly below?: Painter | undefined;
  readonly above?: Painter | undefined;
  /** The way that it travels, on a board whose edges join. Without one it goes straight. */
  readonly path?: Cell;
  /** Where it is drawn at a moment, in a scene that moves by itself. */
  readonly at?: ((now: number) => Cell) | undefined;
}

/** Something drawn over the figures to explain them. */
export type Overlay = Cell & { readonly label?: string } & (
    | { readonly type: 'ring' | 'target' }
    | { readonly type: 'arrow'; readonly path: Cell }
    | { readonly type: 'drawing'; readonly paint: Painter; readonly isBelow?: boolean }
  );

/** All that a board needs to know. It knows no rules. */
export interface Scene extends Size {
  readonly ground: Ground;
  readonly figures: readonly Figure[];
  readonly overlays?: readonly Overlay[];
  /** The cell that a zoomed view keeps in sight. */
  readonly focus?: Cell;
  /** Whether it is played around its focus, so that cells too small to tap are zoomed without being asked. */
  readonly isCloseUp?: boolean;
  /** Given if its figures and overlays each move in their own time. It is painted again and again until then. */
  readonly movesUntil?: number;
  /** A scene is animated only if it is the next frame of the same sequence. A jump in time is not animated. */
  readonly frame?: { readonly sequence: string; readonly number: number };
}

/** Where a scene lies on a canvas, in device pixels. `left` and `top` are those of cell (0, 0). */
export interface Placement {
  readonly cell: number;
  readonly left: number;
  readonly top: number;
}
