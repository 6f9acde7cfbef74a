import type { Appearance } from './appearance.ts';
import type { Overlay, Scene } from './scene.ts';

/** A small scene from rows of symbols, each of which stands for a kind of piece. */
export function sketch(
  { ground, sprites }: Pick<Appearance<never>, 'ground' | 'sprites'>,
  kinds: Readonly<Record<string, string>>,
  rows: readonly string[],
  overlays: readonly Overlay[],
): Scene {
  const figures = rows.flatMap((symbols, row) =>
    symbols.split('').flatMap((symbol, col) => {
      const sprite = sprites[kinds[symbol] ?? ''];
      return sprite ? { id: `${row},${col}`, row, col, sprite } : [];
    }),
  );
  return { rows: rows.length, cols: rows[0]?.length ?? 0, ground, figures, overlays };
}
