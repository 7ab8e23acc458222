// How an element differs from what was recorded at the pick.

/** @import { Change, Fingerprint } from '../../common/wire/types.js' */
/** @import { Reader } from '../fingerprint/reader.js' */
import { appearanceOf, USUAL_STYLES } from '../fingerprint/appearance.js';

/**
 * @param {Fingerprint} then
 * @param {Element} element
 * @param {Reader} reader
 * @param {boolean} sameWindow Sizes can only be compared in a window of the same width.
 * @returns {Change[]}
 */
export function changesSince(then, element, reader, sameWindow) {
  const suited = reader.suitedTo(then);
  const now = { tagName: element.localName, ...suited.content(element), ...appearanceOf(element, suited.edition) };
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
  return { ...content, ...USUAL_STYLES, ...styles, ...otherStyles };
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
