// How an element looks: recorded at the pick for the agent, and compared after a fix for the person.

/** @import { Change, Fingerprint } from '../../common/wire/types.js' */
/** @import { Reader } from './reader.js' */
import { tidy } from './text.js';

/** Each property with the value that goes without saying, in the order in which they are worth an agent's attention. */
const DEFAULTS = Object.fromEntries(
  `color=;background-color=transparent;font-size=;font-weight=400;line-height=normal;padding=0px;margin=0px;gap=normal;
  display=block;border-radius=0px;border-width=0px;border-style=none;border-color=none;font-family=;text-align=start;
  position=static;flex-direction=row;justify-content=normal;align-items=normal;opacity=1;translate=none;transform=none;
  letter-spacing=normal;max-width=none;box-shadow=none;font-style=normal;text-transform=none;text-decoration-line=none;
  white-space=normal;text-overflow=clip;overflow=visible;flex-wrap=nowrap;grid-template-columns=none;z-index=auto;
  object-fit=fill;visibility=visible;background-image=none;filter=none;fill=#000000;stroke=none;list-style-type=disc`
    .split(/;\s*/)
    .map((pair) => pair.split('=')),
);
const STYLES_BYTES = 500;
const VALUE_LIMIT = 120;

/** @typedef {Required<Pick<Fingerprint, 'styles' | 'otherStyles' | 'box'>>} Appearance */

/**
 * @param {Element} element
 * @returns {Appearance}
 */
export function appearanceOf(element) {
  const computed = getComputedStyle(element);
  /** @type {Appearance} */
  const appearance = { styles: {}, otherStyles: {}, box: boxInParent(element) };
  let room = STYLES_BYTES;
  for (const [property, usual] of Object.entries(DEFAULTS)) {
    if (/^border-(?:style|color)/.test(property) && computed.borderWidth === '0px') continue;
    const value = tidy(readable(computed.getPropertyValue(property)), VALUE_LIMIT);
    if (value === usual) continue;
    room -= JSON.stringify({ [property]: value }).length;
    appearance[room >= 0 ? 'styles' : 'otherStyles'][property] = value;
  }
  return appearance;
}

/**
 * @param {Fingerprint} then
 * @param {Element} element
 * @param {Reader} reader
 * @param {boolean} sameWindow Sizes can only be compared in a window of the same width.
 * @returns {Change[]}
 */
export function changesSince(then, element, reader, sameWindow) {
  const now = { tagName: element.localName, ...reader.content(element), ...appearanceOf(element) };
  const moving = animatedProperties(element);
  const changes = differences(traitsOf(then), traitsOf(now)).filter(({ property }) => !moving.includes(property));
  if (!then.box || !sameWindow || moving.length) return changes;

  const [before, after] = [then.box, now.box];
  const resized = differences(
    { size: `${before.width} × ${before.height}` },
    { size: `${after.width} × ${after.height}` },
  );
  // Other fixes push an element about, so its place counts only when nothing else changed.
  const moved = differences({ offset: `${before.x}, ${before.y}` }, { offset: `${after.x}, ${after.y}` });
  return changes.length || resized.length ? [...changes, ...resized] : moved;
}

/**
 * @param {Pick<Fingerprint, 'tagName' | 'textContent' | 'ariaLabel' | 'attributes' | 'styles' | 'otherStyles'>} element
 * @returns {Record<string, string>}
 */
function traitsOf({ tagName, textContent, ariaLabel, attributes, styles, otherStyles }) {
  const content = { tag: tagName, text: textContent ?? '', 'aria-label': ariaLabel ?? '', ...attributes };
  return { ...content, ...DEFAULTS, ...styles, ...otherStyles };
}

/**
 * @param {Record<string, string>} before
 * @param {Record<string, string>} after
 */
function differences(before, after) {
  return Object.keys({ ...before, ...after })
    .map((property) => ({ property, before: before[property] || '(none)', after: after[property] || '(none)' }))
    .filter((change) => change.before !== change.after);
}

/** @param {Element} element */
function animatedProperties(element) {
  const effects = element.getAnimations().map((animation) => /** @type {KeyframeEffect} */ (animation.effect));
  const names = effects.flatMap((effect) => effect.getKeyframes().flatMap(Object.keys));
  return names.map((name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));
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
 * @param {string} value
 */
function readable(value) {
  const hex = (/** @type {number} */ channel) => Math.round(channel).toString(16).padStart(2, '0');
  return value
    .replaceAll('rgba(0, 0, 0, 0)', 'transparent')
    .replace(/rgba?\(([^()]+)\)/g, (_, /** @type {string} */ list) => {
      const channels = list.split(',').map((channel, index) => hex(Number(channel) * (index === 3 ? 255 : 1)));
      return `#${channels.join('')}`;
    })
    .replace(/\d+\.\d{3,}(?=px)/g, (number) => String(Number(Number(number).toFixed(2))))
    .replaceAll(location.origin, '');
}
