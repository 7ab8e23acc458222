// Colours as people write them.

const COLOUR = /\b(?:rgba?|(?:ok)?l(?:ab|ch)|color)\(([^()]+)\)/g;

/** @type {Map<string, string>} */
const known = new Map();

/** @param {number} channel */
const hex = (channel) => Math.round(channel).toString(16).padStart(2, '0');

/** @param {string} value A computed value. Its `rgb()` colours become hex. */
export const withHexForRgb = (value) =>
  value.replaceAll('rgba(0, 0, 0, 0)', 'transparent').replace(/rgba?\(([^()]+)\)/g, (_, /** @type {string} */ list) => {
    const channels = list.split(',').map((channel, index) => hex(Number(channel) * (index === 3 ? 255 : 1)));
    return `#${channels.join('')}`;
  });

/** @param {string} value Its colours become hex, from any colour space and as any sheet writes them. */
export const withHexColours = (value) => (value.includes('(') ? value.replace(COLOUR, hexOf) : value);

/** @param {string} colour */
function hexOf(colour) {
  if (!known.has(colour)) known.set(colour, CSS.supports('color', colour) ? converted(colour) : colour);
  return known.get(colour) ?? colour;
}

/** @param {string} colour */
function converted(colour) {
  if (/^rgba?\([\d., ]+,[\d., ]+\)$/.test(colour)) return withHexForRgb(colour);
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!context) return colour;
  // A canvas rounds the channels of what it blends, so the opacity is kept apart.
  const [, solid, amount = '1', percent] = /^(.*?)(?: ?\/ ?([\d.e-]+)(%?))?\)$/.exec(colour) ?? [];
  const opacity = Number(amount) / (percent ? 100 : 1);
  if (opacity === 0) return 'transparent';
  context.fillStyle = `${solid})`;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return `#${[red, green, blue].map(hex).join('')}${opacity < 1 ? hex(opacity * 255) : ''}`;
}
