// Where two pictures differ, with their top left corners together.

/** Of 255. A picture that was too large to store without loss is off by less. */
const TOLERANCE = 4;
const MARK = [255, 45, 135, 255];

/**
 * @param {ImageBitmap | HTMLCanvasElement} one
 * @param {ImageBitmap | HTMLCanvasElement} other
 * @returns {{isSame: boolean, marks: ImageData, bounds: DOMRect | null}} `marks` is clear but for the pixels that both
 *   have, and that differ. `bounds` holds them all.
 */
export function difference(one, other) {
  const [width, height] = [Math.max(one.width, other.width), Math.max(one.height, other.height)];
  const [left, right] = [one, other].map((source) => {
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!context) throw new Error('The browser has no canvas to spare.');
    context.drawImage(source, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  });
  const marks = new ImageData(width, height);
  const differs = (/** @type {number} */ at) => Math.abs(left[at] - right[at]) > TOLERANCE;
  let [x0, y0, x1, y1] = [width, height, -1, -1];
  for (let at = 0; at < left.length; at += 4) {
    if (differs(at + 3) || !(differs(at) || differs(at + 1) || differs(at + 2))) continue;
    marks.data.set(MARK, at);
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    x0 = Math.min(x0, x);
    x1 = Math.max(x1, x);
    y0 = Math.min(y0, y);
    y1 = y;
  }
  const bounds = x1 < 0 ? null : new DOMRect(x0, y0, x1 + 1 - x0, y1 + 1 - y0);
  return { isSame: !bounds && one.width === other.width && one.height === other.height, marks, bounds };
}
