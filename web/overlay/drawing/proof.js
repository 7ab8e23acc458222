// Browsers differ in what they draw inside an image, and one that guards against fingerprinting may hand back other
// pixels than it drew. So a proof of known colours is drawn first: a row of squares, each green if it came out right.

import { tag, XHTML } from './markup.js';
import { paint } from './paint.js';

const SIDE = 8;
const DENSITY = 2;
const GREEN = [0, 255, 0, 255];
/** Of 255. Some browsers add a little noise, which does no harm. */
const TOLERANCE = 4;

/** Each is the style of a box on a magenta square. Only the last is one that a picture can do without. */
const STYLES = [
  'background:#0f0',
  'background:#0f0;position:relative;opacity:.999;transform:scale(1)',
  'backdrop-filter:invert(1)',
];

/** @type {{drawsBackdrops: boolean} | undefined} */
let known;

/** Rejects with a sentence for the person, if no picture from this browser can be trusted. */
export async function proveDrawing() {
  if (known) return known;
  const [isPlainRight, isLayerRight, drawsBackdrops] = await drawProof(STYLES);
  if (!isPlainRight || !isLayerRight)
    throw new Error('this browser alters it, perhaps to guard against fingerprinting');
  known = { drawsBackdrops };
  return known;
}

/** @param {string[]} styles */
async function drawProof(styles) {
  const size = `width:${SIDE}px;height:${SIDE}px`;
  const squares = styles.map((style) =>
    tag('div', { style: `${size};background:#f0f` }, [tag('div', { style: `${size};${style}` })]),
  );
  const row = tag('div', { xmlns: XHTML, style: 'display:flex' }, squares);
  const canvas = await paint([row], [], { width: SIDE * styles.length, height: SIDE }, DENSITY);
  const context = canvas.getContext('2d');
  // Near a corner, which a box of the wrong size or place would miss.
  const pixels = styles.map((_, index) => context?.getImageData((index * SIDE + 1) * DENSITY, DENSITY, 1, 1).data);
  return pixels.map((pixel) =>
    GREEN.every((value, channel) => Math.abs(value - Number(pixel?.[channel])) <= TOLERANCE),
  );
}
