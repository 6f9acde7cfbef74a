import { colourOf } from './painting.ts';
import type { Figure } from './scene.ts';

const MOST_BITMAPS = 600;
/** Hues this close together share a bitmap. */
const HUE_STEP = 10;

const images = new Map<string, HTMLImageElement>();
const bitmaps = new Map<string, Map<number, HTMLCanvasElement>>();
let bitmapCount = 0;

/** Resolves when the pictures at these addresses can be drawn; nothing if they already can. */
export function loadSprites(addresses: Iterable<string>): Promise<unknown> | undefined {
  const loading = [];
  for (const address of addresses) {
    const image = images.get(address) ?? Object.assign(new Image(), { src: address });
    images.set(address, image);
    if (!image.complete) loading.push(image.decode());
  }
  return loading.length > 0 ? Promise.allSettled(loading) : undefined;
}

/** A sprite at a size in pixels. Drawing an SVG is slow and copying pixels is not, so each is drawn once. */
export function bitmapOf(
  { sprite: address, flipped, tint }: Figure,
  size: number,
): HTMLCanvasElement | undefined {
  const hue = tint === undefined ? -1 : Math.round(tint / HUE_STEP);
  const variant = (flipped ? -size : size) * 100 + hue;
  const known = bitmaps.get(address)?.get(variant);
  if (known) return known;
  const image = images.get(address);
  if (!image?.complete || image.naturalWidth === 0 || size < 1) return undefined;

  const bitmap = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const pen = bitmap.getContext('2d');
  if (flipped) pen?.setTransform(-1, 0, 0, 1, size, 0);
  pen?.drawImage(image, 0, 0, size, size);
  if (pen && hue >= 0)
    Object.assign(pen, {
      globalCompositeOperation: 'source-atop',
      globalAlpha: 0.55,
      fillStyle: colourOf(hue * HUE_STEP),
    }).fillRect(0, 0, size, size);
  if (++bitmapCount % MOST_BITMAPS === 0) bitmaps.clear();
  bitmaps.set(address, (bitmaps.get(address) ?? new Map<number, HTMLCanvasElement>()).set(variant, bitmap));
  return bitmap;
}
