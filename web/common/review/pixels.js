// Where two pictures differ, with their top left corners together.

/** Of 255. A picture that was too large to store without loss is off by less. */
const TOLERANCE = 4;
const MARK = [255, 45, 135, 255];

/**
 * @param {ImageBitmap | HTMLCanvasElement} one
 * @param {ImageBitmap | HTMLCanvasElement} other
 * @returns {{isSame: boolean, marks: ImageData}} `marks` is clear but for the pixels that both have, and that differ.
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
  let isSame = one.width === other.width && one.height === other.height;
  for (let at = 0; at < left.length; at += 4) {
    if (differs(at + 3) || !(differs(at) || differs(at + 1) || differs(at + 2))) continue;
    marks.data.set(MARK, at);
    isSame = false;
  }
  return { isSame, marks };
}
