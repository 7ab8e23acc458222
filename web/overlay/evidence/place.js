/** @import { Point } from '../../common/wire/fingerprint.js' */

import { boxOf } from '../shell/boxes.js';
import { lineage } from '../shell/page-tree.js';

/**
 * Where an element would be if nothing were scrolled, and how far things are.
 * @param {Element} element
 * @returns {{place: Point, scroll: Point}}
 */
export function placeOf(element) {
  const { x, y } = boxOf(element);
  const scroll = { x: 0, y: 0 };
  let origin = { x: 0, y: 0 };
  for (const link of lineage(element)) {
    if (link !== element) Object.assign(scroll, { x: scroll.x + link.scrollLeft, y: scroll.y + link.scrollTop });
    const { position } = getComputedStyle(link);
    // A sticky box goes where scrolling takes it.
    if (position === 'sticky') origin = { x: 0, y: boxOf(link).y + scroll.y };
    if (position === 'sticky' || position === 'fixed') break;
  }
  return { place: { x: tenths(x + scroll.x - origin.x), y: tenths(y + scroll.y - origin.y) }, scroll };
}

/** @param {number} length */
export const tenths = (length) => Math.round(length * 10) / 10;
