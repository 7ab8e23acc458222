// The piece of an element's text that can be retyped.

/** @import { Point, Words } from '../../common/wire/fingerprint.js' */

import { isReadable, tidy } from '../fingerprint/text.js';
import { isPartOfSecret, stampOf, textIn, textRuns } from '../fingerprint/words.js';
import { holds, toPageBox } from '../shell/boxes.js';

export const TEXT_LIMIT = 2000;
const MOST_ELEMENTS = 300;

/**
 * @typedef {object} Run
 * @property {Text[]} nodes
 * @property {Element} holder
 * @property {string} lead The white space before its words.
 * @property {string} tail
 * @property {Words} words
 */

/**
 * The one that was clicked, or else the first.
 * @param {Element} element
 * @param {Point} point In the top page's viewport.
 * @returns {Run | null}
 */
export function runAt(element, point) {
  const holders = [element, ...element.querySelectorAll('*')].slice(0, MOST_ELEMENTS);
  const shown = holders.filter((holder) => isReadable(/** @type {HTMLElement} */ (holder)) && holder.checkVisibility());
  const runs = shown.flatMap((holder) => textRuns(holder).flatMap((nodes) => runOf(nodes, holder, element) ?? []));
  return runs.find((run) => linesOf(run).some((line) => holds(line, point))) ?? runs[0] ?? null;
}

/**
 * @param {Text[]} nodes
 * @param {Element} holder
 * @param {Element} element
 * @returns {Run | null}
 */
function runOf(nodes, holder, element) {
  const written = textIn(nodes);
  const text = written.replace(/\s+/g, ' ').trim();
  // What is masked or cut must not reach the agent this way either.
  if (!text || tidy(written, TEXT_LIMIT) !== text || isPartOfSecret(text, holder)) return null;
  // A field of one line would lose its line breaks.
  if (written.trim().includes('\n') && getComputedStyle(holder).whiteSpace.startsWith('pre')) return null;
  const stamp = holder !== element && { inner: true, ...stampOf(holder) };
  const [lead, tail] = [/^\s/.test(written) ? ' ' : '', /\s$/.test(written) ? ' ' : ''];
  return { nodes, holder, lead, tail, words: { text, as: 'text', ...stamp } };
}

/**
 * Its boxes, in the top page's viewport.
 * @param {Run} run
 */
export function linesOf({ nodes, holder }) {
  const range = holder.ownerDocument.createRange();
  const shown = nodes.filter((node) => node.isConnected && node.data.trim());
  const [first, last] = [shown[0], shown.at(-1)];
  if (!last) return [];
  range.setStart(first, first.data.search(/\S/));
  range.setEnd(last, last.data.trimEnd().length);
  return [...range.getClientRects()].map((box) => toPageBox(box, holder.ownerDocument));
}
