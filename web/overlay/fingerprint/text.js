import { mask } from './mask.js';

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
 * Visits text nodes and images in order, and stops early, since the node may be the whole page.
 * @param {Node} node
 * @param {Node | undefined} except
 * @param {(part: Text | HTMLImageElement) => boolean} visit Answers whether to go on.
 * @returns {boolean}
 */
function read(node, except, visit) {
  const { localName, isContentEditable, nodeType } = /** @type {HTMLElement} */ (node);
  if (node === except || isContentEditable || UNREAD.includes(localName)) return true;
  if (nodeType === Node.TEXT_NODE || localName === 'img') return visit(/** @type {Text} */ (node));
  for (let child = node.firstChild; child; child = child.nextSibling) if (!read(child, except, visit)) return false;
  return true;
}

/**
 * The start of a node's text.
 * @param {Node} node
 * @param {Node} [except]
 */
export function textOf(node, except) {
  let text = '';
  if (!isReadable(node.parentElement)) return text;
  read(node, except, (part) => {
    text += part.nodeValue?.replace(/\s+/g, ' ') ?? '';
    return text.length < TEXT_LIMIT * 3;
  });
  return tidy(text);
}

/**
 * An element's first texts and image names, each by itself.
 * @param {Element} element
 * @param {Element} [except]
 */
export function piecesOf(element, except) {
  /** @type {string[]} */
  const pieces = [];
  read(element, except, (part) => {
    const words = 'data' in part ? part.data : (part.getAttribute('src')?.slice(-PIECE_LIMIT) ?? '');
    return !words.trim() || pieces.push(tidy(words, PIECE_LIMIT)) < MOST_PIECES;
  });
  return pieces;
}

/**
 * @param {Element} element
 * @returns {import('../../common/wire/types.js').Surroundings}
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
