// Boxes and points, in the top page's viewport unless said otherwise.

import { ownerOf } from './page-tree.js';

/** A box with this share of the window's width and height lies over the whole page. */
const WHOLE_SHARE = 0.9;

/**
 * Converts a box measured in some frame's viewport to the top page's.
 * @param {DOMRect} box
 * @param {Document} measuredIn
 * @returns {DOMRect}
 */
export function toPageBox(box, measuredIn) {
  const frame = /** @type {HTMLElement | null} */ (ownerOf(measuredIn));
  if (!frame) return box;
  const outer = boxOf(frame);
  const [across, down] = [outer.width / frame.offsetWidth || 1, outer.height / frame.offsetHeight || 1];
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const x = outer.x + (frame.clientLeft + Number.parseFloat(paddingLeft) + box.x) * across;
  const y = outer.y + (frame.clientTop + Number.parseFloat(paddingTop) + box.y) * down;
  return new DOMRect(x, y, box.width * across, box.height * down);
}

/** @param {Element} element */
export const boxOf = (element) => toPageBox(element.getBoundingClientRect(), element.ownerDocument);

/**
 * @param {DOMRect} box
 * @param {{x: number, y: number}} point
 */
export const holds = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/**
 * @param {number} value
 * @param {number} least Wins when the range is empty.
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {DOMRect} box */
export const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Element} element */
export function fillsWindow(element, page = document) {
  const { width, height } = page === document ? boxOf(element) : element.getBoundingClientRect();
  const { innerWidth, innerHeight } = page.defaultView ?? window;
  return width >= innerWidth * WHOLE_SHARE && height >= innerHeight * WHOLE_SHARE;
}

/**
 * @param {HTMLElement} element One of the overlay's, fixed at the window's corner.
 * @param {DOMRect} box
 */
export function layOver(element, { x, y, width, height }) {
  Object.assign(element.style, { translate: `${x}px ${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}
