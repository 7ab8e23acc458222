import { mask } from './mask.js';

const TEXT_LIMIT = 160;
/** What people type is theirs, and code is not shown. */
const UNREAD = /^(?:script|style|noscript|template|textarea|select|head)$/;

/**
 * Collapses white space, masks, and cuts between characters.
 * @param {string} text
 */
export function tidy(text, limit = TEXT_LIMIT) {
  // Masking comes before the cut, with room to spare: half a secret would not be recognised.
  const masked = mask(
    text
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, limit * 3),
  );
  return masked
    .slice(0, limit)
    .replace(/[\ud800-\udbff]$/, '')
    .trimEnd();
}

/**
 * The start of a node's text. It stops early, since the node may be the whole page.
 * @param {Node} node
 * @param {Node} [except]
 */
export function textOf(node, except) {
  let text = '';
  /** @param {Node} part */
  const read = (part) => {
    if (part.nodeType === Node.TEXT_NODE) text += /** @type {Text} */ (part).data.replace(/\s+/g, ' ');
    const { localName, isContentEditable } = /** @type {HTMLElement} */ (part);
    if (part.nodeType !== Node.ELEMENT_NODE || part === except || isContentEditable || UNREAD.test(localName)) return;
    for (let child = part.firstChild; child && text.length < TEXT_LIMIT * 3; child = child.nextSibling) read(child);
  };
  if (!node.parentElement?.isContentEditable) read(node);
  return tidy(text);
}

/**
 * @param {Element} element
 * @returns {import('../../common/types.js').Surroundings}
 */
export function surroundingsOf(element) {
  let around = '';
  for (let parent = element.parentElement; parent && !around; parent = parent.parentElement) {
    around = textOf(parent, element);
  }
  return { before: nearestText(element, 'previousSibling'), after: nearestText(element, 'nextSibling'), around };
}

/**
 * @param {Element} element
 * @param {'previousSibling' | 'nextSibling'} direction
 */
function nearestText(element, direction) {
  for (let /** @type {Node | null} */ level = element; level; level = level.parentElement) {
    for (let sibling = level[direction]; sibling; sibling = sibling[direction]) {
      const text = textOf(sibling);
      if (text) return text;
    }
  }
  return '';
}

/**
 * The share of items that two lists have in common, from 0 to 1.
 * @param {string[]} one
 * @param {string[]} other
 */
export function overlap(one, other) {
  const [left, right] = [new Set(one), new Set(other)];
  const shared = [...left].filter((item) => right.has(item)).length;
  return left.size + right.size ? (2 * shared) / (left.size + right.size) : 1;
}

/**
 * @param {string} one
 * @param {string} other
 */
export const likeness = (one, other) => (one === other ? 1 : overlap(one.split(' '), other.split(' ')));
