// How an element looks: recorded at the pick for the agent, and read again after a fix.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
import { withHexColours, withHexForRgb } from '../../common/review/colours.js';
import { EDITION, tidy } from './text.js';

/** Each property with the value that goes without saying, in the order in which they are worth an agent's attention. */
export const USUAL_STYLES = Object.fromEntries(
  `color=;background-color=transparent;font-size=;font-weight=400;line-height=normal;padding=0px;margin=0px;gap=normal;
  display=block;border-radius=0px;border-width=0px;border-style=none;border-color=none;box-shadow=none;font-family=;
  text-align=start;position=static;flex-direction=row;justify-content=normal;align-items=normal;opacity=1;translate=none;
  transform=none;letter-spacing=normal;max-width=none;font-style=normal;text-transform=none;text-decoration-line=none;
  white-space=normal;text-overflow=clip;overflow=visible;flex-wrap=nowrap;grid-template-columns=none;z-index=auto;
  object-fit=fill;visibility=visible;background-image=none;filter=none;fill=#000000;stroke=none;list-style-type=disc`
    .split(/;\s*/)
    .map((pair) => pair.split('=')),
);
const STYLES_BYTES = 500;
const VALUE_LIMIT = 120;
const SHADOW_LIMIT = 300;

/** @typedef {Required<Pick<Fingerprint, 'styles' | 'otherStyles' | 'box'>>} Appearance */

/**
 * @param {Element} element
 * @returns {Appearance}
 */
export function appearanceOf(element, edition = EDITION) {
  const computed = getComputedStyle(element);
  /** @type {Appearance} */
  const appearance = { styles: {}, otherStyles: {}, box: boxInParent(element) };
  let room = STYLES_BYTES;
  for (const [property, usual] of Object.entries(USUAL_STYLES)) {
    if (/^border-(?:style|color)/.test(property) && computed.borderWidth === '0px') continue;
    const value = readableValue(property, computed.getPropertyValue(property), edition);
    if (value === usual) continue;
    room -= JSON.stringify({ [property]: value }).length;
    appearance[room >= 0 ? 'styles' : 'otherStyles'][property] = value;
  }
  return appearance;
}

/**
 * Utility frameworks put empty layers, kept for rings, before the one that shows.
 * @param {string} shadow
 */
function visibleLayers(shadow) {
  const isUnseen = /^(?:transparent|#[\da-f]{6}00|\w+\([^()]*\/ 0\)) |(?: 0px){4}/;
  const layers = shadow.split(/, (?![^()]*\))/);
  return layers.filter((layer) => !isUnseen.test(layer)).join(', ') || 'none';
}

/** @param {Element} element */
function boxInParent(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const parent = element.parentElement ?? element;
  const origin = parent.getBoundingClientRect();
  const [left, top] = [x - origin.x + parent.scrollLeft, y - origin.y + parent.scrollTop];
  return { x: Math.round(left), y: Math.round(top), width: Math.round(width), height: Math.round(height) };
}

/**
 * Colours as people write them, and no more decimals than anyone can see.
 * @param {string} property
 * @param {string} value
 */
export function readableValue(property, value, edition = EDITION) {
  // Most values are a keyword or a whole length, and a survey reads thousands.
  if (/^[a-z-]{0,19}$|^\d{1,4}(?:px)?$/.test(value)) return value;
  const whole = (edition > 2 ? withHexColours(value) : withHexForRgb(value))
    .replace(/\d+\.\d{3,}(?=px)/g, (number) => String(Number(Number(number).toFixed(2))))
    .replaceAll(location.origin, '');
  const isShadow = property === 'box-shadow' && edition > 1;
  return isShadow ? tidy(visibleLayers(whole), SHADOW_LIMIT) : tidy(whole, VALUE_LIMIT, edition);
}
