import type { Cell, Size } from '../../shared/grid.ts';

/** The two colours of a board's chequer. */
export type Ground = readonly [string, string];

/** Something to draw on a cell. One that keeps its id from scene to scene is seen to move. */
export interface Figure extends Cell {
  readonly id: string;
  /** The address of its picture. */
  readonly sprite: string;
  /** What a screen reader says of it. */
  readonly label?: string;
  readonly flipped?: boolean;
  readonly faint?: boolean;
  readonly badge?: { readonly hue: number; readonly text: string } | undefined;
  /** The way that it travels, on a board whose edges join. Without one it goes straight. */
  readonly path?: Cell;
}

/** Something drawn over the figures to explain them. */
export type Overlay = Cell & { readonly label?: string } & (
    | { readonly type: 'ring' | 'target' }
    | { readonly type: 'arrow'; readonly path: Cell }
    | { readonly type: 'heat'; readonly share: number; readonly text: string }
  );

/** All that a board needs to know. It knows no rules. */
export interface Scene extends Size {
  readonly ground: Ground;
  readonly figures: readonly Figure[];
  readonly overlays?: readonly Overlay[];
  /** The cell that a zoomed view keeps in sight. */
  readonly focus?: Cell;
  /** A scene is animated only if it is the next frame of the same sequence. A jump in time is not animated. */
  readonly frame?: { readonly sequence: string; readonly number: number };
}

/** Where a scene lies on a canvas, in device pixels. `left` and `top` are those of cell (0, 0). */
export interface Placement {
  readonly cell: number;
  readonly left: number;
  readonly top: number;
}
