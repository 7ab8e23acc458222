import { mask, maskBroadly } from './mask.js';

/**
 * How a page is read. A stored fingerprint is compared with the page as its own edition reads it. The first ran the
 * texts of separate boxes together, masked more, and kept shadows that cannot be seen. The first two kept a
 * colour in its own colour space.
 */
export const EDITION = 3;
export const TEXT_LIMIT = 160;
const MOST_PIECES = 24;
const PIECE_LIMIT = 48;
/** What people type is theirs, and code is not shown. */
const UNREAD = ['script', 'style', 'noscript', 'template', 'textarea', 'select', 'head'];

/** @param {HTMLElement | null} element */
export const isReadable = (element) => !element?.isContentEditable && !element?.closest(UNREAD.join());

/**
 * Collapses white space, masks, and cuts between characters.
 * @param {string} text
 */
export function tidy(text, limit = TEXT_LIMIT, edition = EDITION) {
  // Masking comes before the cut, with room to spare: half a secret would not be recognised.
  const masked = (edition === 1 ? maskBroadly : mask)(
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
 * Visits text nodes and images in order, and stops early, since the node may be the whole page.
 * @param {Node} node
 * @param {Node | undefined} except
 * @param {(part: Text | HTMLImageElement) => boolean} visit Answers whether to go on.
 * @param {(element: Element) => void} [cross] Told of each element that begins or ends.
 * @returns {boolean}
 */
function read(node, except, visit, cross) {
  const { localName, isContentEditable, nodeType } = /** @type {HTMLElement} */ (node);
  if (localName) cross?.(/** @type {Element} */ (node));
  if (node === except || isContentEditable || UNREAD.includes(localName)) return true;
  if (nodeType === Node.TEXT_NODE || localName === 'img') return visit(/** @type {Text} */ (node));
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!read(child, except, visit, cross)) return false;
  }
  if (localName) cross?.(/** @type {Element} */ (node));
  return true;
}

/**
 * The start of a node's text.
 * @param {Node} node
 * @param {Node} [except]
 */
export const textOf = (node, except, edition = EDITION) => tidy(wholeText(node, except, edition), TEXT_LIMIT, edition);

/**
 * As much of a node's text as masking needs, not masked yet.
 * @param {Node} node
 * @param {Node} [except]
 */
export function wholeText(node, except, edition = EDITION, limit = TEXT_LIMIT) {
  let text = '';
  if (!isReadable(node.parentElement)) return text;
  /** @type {Element[]} */
  const crossed = [];
  const append = (/** @type {Node} */ part) => {
    const words = part.nodeValue?.replace(/\s+/g, ' ');
    if (!words) return true;
    const touches = text !== '' && !text.endsWith(' ') && !words.startsWith(' ');
    text += touches && crossed.some(partsWords) ? ` ${words}` : words;
    crossed.length = 0;
    return text.length < limit * 3;
  };
  read(node, except, append, edition === 1 ? undefined : (element) => crossed.push(element));
  return text;
}

/**
 * Whether a reader sees a gap at the element's edge, though the markup has no white space there.
 * @param {Element} element
 */
function partsWords(element) {
  if (['br', 'img', 'svg'].includes(element.localName)) return true;
  const { display, marginLeft, marginRight, paddingLeft } = getComputedStyle(element);
  if (display !== 'inline') return display !== 'contents';
  return [marginLeft, marginRight, paddingLeft].some((side) => Number.parseFloat(side) > 0);
}

/**
 * An element's first texts and image names, each by itself.
 * @param {Element} element
 * @param {Element} [except]
 */
export function piecesOf(element, except, edition = EDITION) {
  /** @type {string[]} */
  const pieces = [];
  read(element, except, (part) => {
    const words = 'data' in part ? part.data : (part.getAttribute('src')?.slice(-PIECE_LIMIT) ?? '');
    return !words.trim() || pieces.push(tidy(words, PIECE_LIMIT, edition)) < MOST_PIECES;
  });
  return pieces;
}

/**
 * @param {Element} element
 * @returns {import('../../common/wire/fingerprint.js').Surroundings}
 */
export function surroundingsOf(element, edition = EDITION) {
  let around = '';
  for (let parent = element.parentElement; parent && !around; parent = parent.parentElement) {
    around = textOf(parent, element, edition);
  }
  const before = nearestText(element, 'previousSibling', edition);
  return { before, after: nearestText(element, 'nextSibling', edition), around };
}

/**
 * @param {Element} element
 * @param {'previousSibling' | 'nextSibling'} direction
 * @param {number} edition
 */
function nearestText(element, direction, edition) {
  for (let /** @type {Node | null} */ level = element; level; level = level.parentElement) {
    for (let sibling = level[direction]; sibling; sibling = sibling[direction]) {
      const text = textOf(sibling, undefined, edition);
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

/** @param {string} text */
const squashed = (text) => text.replaceAll(' ', '');

/**
 * White space between tags comes and goes, and with it the place where a long text is cut.
 * @param {string} one
 * @param {string} other
 */
export function sameText(one, other) {
  if (one[0] !== other[0]) return false;
  const [left, right] = [squashed(one), squashed(other)];
  if (Math.min(one.length, other.length) < TEXT_LIMIT - 1) return left === right;
  return left.startsWith(right) || right.startsWith(left);
}

/**
 * From 0 to 1. It counts runs of three characters, since not every script parts its words with spaces.
 * @param {string} one
 * @param {string} other
 */
export function likeness(one, other) {
  const runs = (/** @type {string} */ text) => [...squashed(text).matchAll(/(?=(.{1,3}))/g)].map((match) => match[1]);
  return one === other ? 1 : overlap(runs(one), runs(other));
}
