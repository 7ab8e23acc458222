// Holds a drawn picture against the browser's own screenshot of the same region.
import { drawn, shareAlike, TOLERANCE } from '../../browser/support/likeness.js';

/** Runs in the page. WebDriver's screenshots are of the whole window. */
async function cropped(screenshot, { x, y, width, height }) {
  const blob = new Blob([Uint8Array.from(atob(screenshot), (letter) => letter.charCodeAt(0))]);
  const bitmap = await createImageBitmap(blob, ...[x, y, width, height].map((length) => length * devicePixelRatio));
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  canvas.getContext('2d').drawImage(bitmap, 0, 0);
  return canvas.toDataURL().split(',')[1];
}

/** `share` is that of the pixels which agree, in the part of the picture that is in the window. */
export async function likenessOf(tab, css) {
  const { region, gaps, ...result } = await tab.run(
    `(css) => (${drawn})(document.querySelector(css), '/__remarq')`,
    css,
  );
  const [width, height] = await tab.run(() => [document.documentElement.clientWidth, innerHeight]);
  const [x, y] = [Math.max(0, region.x), Math.max(0, region.y)];
  const clip = { x, y, width: Math.min(width, region.right) - x, height: Math.min(height, region.bottom) - y };
  const [picture, screenshot] = [result.picture.split(',')[1], await tab.run(cropped, await tab.screenshot(), clip)];
  const offset = { x: region.x - x, y: region.y - y };
  const share = await tab.run(shareAlike, { picture, screenshot, offset, tolerance: TOLERANCE });
  return { share, gaps, picture, screenshot };
}
