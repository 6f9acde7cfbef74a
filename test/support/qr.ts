import jsQR from 'jsqr';
import type { Locator } from 'playwright-core';

/** Reads a QR code as a camera would: from the pixels on the screen. */
export async function scan(code: Locator) {
  const png = (await code.screenshot()).toString('base64');
  const { pixels, width, height } = await code.page().evaluate(async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
    await image.decode();
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    return {
      pixels: pen.getImageData(0, 0, image.width, image.height).data,
      width: image.width,
      height: image.height,
    };
  }, png);
  return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
}
