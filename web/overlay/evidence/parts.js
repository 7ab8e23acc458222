// The looks of an element and of everything inside it, one part at a time.

import { readableValue, USUAL_STYLES } from '../fingerprint/appearance.js';
import { digestOf } from '../fingerprint/digest.js';
import { textOf, tidy } from '../fingerprint/text.js';
import { HOST_TAG } from '../shell/page-tree.js';
import { allChildren } from '../shell/relatives.js';

/** @typedef {Record<string, string>} Looks Without what is usual or inherited. A pseudo-element's keys begin with its name. */
/** @typedef {{element: Element, parent: number}} Part */

export const MOST_PARTS = 150;

/** @type {Record<string, string>} */
export const USUAL_LOOKS = {
  ...USUAL_STYLES,
  ...Object.fromEntries(
    `outline=none;outline-offset=0px;text-shadow=none;text-decoration-color=;text-decoration-style=solid;
    text-decoration-thickness=auto;text-underline-offset=auto;word-spacing=0px;text-indent=0px;vertical-align=baseline;
    cursor=auto;pointer-events=auto;background-size=auto;background-position=0% 0%;object-position=50% 50%;
    backdrop-filter=none;clip-path=none;mix-blend-mode=normal;rotate=none;scale=none;stroke-width=1px;accent-color=auto;
    transition-duration=0s;transition-timing-function=ease;animation-name=none;animation-duration=0s;resize=none`
      .split(/;\s*/)
      .map((pair) => pair.split('=')),
  ),
};
export const INHERITED =
  /^(?:color|font-.*|line-height|text-(?:align|transform|shadow|indent|underline-offset)|(?:letter|word)-spacing|white-space|visibility|fill|stroke.*|list-style-type|cursor|pointer-events|accent-color)$/;
const ATTRIBUTES = `href src alt title placeholder aria-label type d role target rel download required readonly disabled
  maxlength min max step pattern autocomplete inputmode`.split(/\s+/);
const FLAGS = /^(?:download|required|readonly|disabled)$/;
const UNDRAWN = `${HOST_TAG}, script, style, template, noscript, option, optgroup`;

/**
 * The element and what is inside it, parents first. One more than `MOST_PARTS` means that there are too many.
 * @param {Element} element
 */
export function partsOf(element) {
  /** @type {Part[]} */
  const parts = [];
  const add = (/** @type {Element} */ part, /** @type {number} */ parent) => {
    const index = parts.push({ element: part, parent }) - 1;
    // What a person types into an editor is theirs.
    if (/** @type {HTMLElement} */ (part).isContentEditable) return;
    for (const child of allChildren(part)) {
      if (parts.length > MOST_PARTS) return;
      if (!child.matches(UNDRAWN)) add(child, index);
    }
  };
  add(element, -1);
  return parts;
}

/**
 * @param {Part[]} parts
 * @returns {Looks[]}
 */
export function looksOf(parts) {
  /** @type {Looks[]} */
  const whole = [];
  return parts.map(({ element, parent }, index) => {
    whole[index] = stylesOf(getComputedStyle(element));
    const looks = { ...unusual(whole[index], whole[parent]), ...attributesOf(element) };
    const pseudos = ['::before', '::after', element.matches('[placeholder]') ? '::placeholder' : '::marker'];
    for (const pseudo of pseudos) {
      const own = Object.entries(pseudoLooks(element, pseudo, whole[index]));
      for (const [property, value] of own) looks[`${pseudo} ${property}`] = value;
    }
    return looks;
  });
}

/** @param {CSSStyleDeclaration} computed */
function stylesOf(computed) {
  const styles = { ...USUAL_LOOKS };
  // These follow the text's colour, and would repeat each change of it.
  const isUnseen = (/** @type {string} */ property) =>
    (/^border-(?:style|color)/.test(property) && computed.borderWidth === '0px') ||
    (property.startsWith('outline') && computed.outlineStyle === 'none') ||
    (property === 'text-decoration-color' && computed.textDecorationColor === computed.color);
  for (const property of Object.keys(styles)) {
    if (!isUnseen(property)) styles[property] = readableValue(property, computed.getPropertyValue(property));
  }
  return styles;
}

/**
 * @param {Looks} styles
 * @param {Looks} [parent]
 * @returns {Looks}
 */
function unusual(styles, parent) {
  const usual = (/** @type {string} */ property) =>
    (parent && INHERITED.test(property) ? parent : USUAL_LOOKS)[property];
  return Object.fromEntries(Object.entries(styles).filter(([property, value]) => value !== usual(property)));
}

/**
 * @param {Element} element
 * @param {string} pseudo
 * @param {Looks} owner
 * @returns {Looks}
 */
function pseudoLooks(element, pseudo, owner) {
  if (pseudo === '::marker' && !owner.display.includes('list-item')) return {};
  const computed = getComputedStyle(element, pseudo);
  if (pseudo === '::marker' || pseudo === '::placeholder') {
    return unusual({ color: readableValue('color', computed.color), opacity: computed.opacity }, owner);
  }
  if (/^(?:none|normal)$/.test(computed.content)) return {};
  const box = ['width', 'height', 'inset'].map((name) => [name, readableValue(name, computed.getPropertyValue(name))]);
  return { content: tidy(computed.content), ...unusual(stylesOf(computed), owner), ...Object.fromEntries(box) };
}

/**
 * @param {Element} element
 * @returns {Looks}
 */
function attributesOf(element) {
  const present = ATTRIBUTES.filter((name) => element.hasAttribute(name));
  const attributes = Object.fromEntries(
    present.map((name) => [name, tidy(element.getAttribute(name) || (FLAGS.test(name) ? 'yes' : ''))]),
  );
  // All of them, which says nothing of the choice. As a digest, since they may be a person's own records.
  const options = element.localName === 'select' && [...element.querySelectorAll('option')];
  if (options) attributes.options = digestOf(options.map(({ label }) => label).join('\n'));
  if (element.shadowRoot) attributes['inner text'] = textOf(element.shadowRoot);
  return attributes;
}
