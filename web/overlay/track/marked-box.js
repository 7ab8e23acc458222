// Where a mark lies in its container. Marks are measured from the corner of the container's content, which scrolls.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
import { markOf } from '../../common/review/marks.js';
import { boxOf } from '../shell/boxes.js';
import { lineageInDocument } from '../shell/relatives.js';

/** @param {Element} element The scrolling of the page has moved its box already. */
export const ownScroll = (element) =>
  element === element.ownerDocument.scrollingElement ? { x: 0, y: 0 } : { x: element.scrollLeft, y: element.scrollTop };

/** @param {Element} element */
export function originOf(element) {
  const [box, scroll] = [boxOf(element), ownScroll(element)];
  return { x: box.x - scroll.x, y: box.y - scroll.y };
}

/** @param {Element} element */
export function sizeOf(element) {
  const { width, height } = element.getBoundingClientRect();
  return `${Math.round(width)}x${Math.max(Math.round(height), element.scrollHeight)}`;
}

/**
 * An area or a spot in the window. In a container of another size its place would be a guess, so there is none.
 * @param {Fingerprint} fingerprint
 * @param {Element} element
 */
export function markedBox(fingerprint, element) {
  const mark = markOf(fingerprint);
  if (!mark || mark.kind === 'page' || mark.size !== sizeOf(element)) return null;
  const { x, y } = originOf(element);
  return new DOMRect(x + mark.x, y + mark.y, mark.width, mark.height);
}

/**
 * Scrolls an element into view, and then its mark, since the middle of a long container may be far from that.
 * @param {Fingerprint} fingerprint
 * @param {Element} element
 * @param {ScrollBehavior} [behavior]
 */
export function bringIntoView(fingerprint, element, behavior) {
  const mark = markOf(fingerprint);
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: mark ? 'instant' : behavior });
  if (!mark) return;
  const { scrollingElement, defaultView } = element.ownerDocument;
  for (const link of lineageInDocument(element)) {
    const isPage = link === scrollingElement;
    if (!isPage && !/auto|scroll/.test(getComputedStyle(link).overflowY)) continue;
    const port = isPage ? new DOMRect(0, 0, 0, defaultView?.innerHeight) : link.getBoundingClientRect();
    const middle = element.getBoundingClientRect().y - ownScroll(element).y + mark.y + mark.height / 2;
    link.scrollBy({ top: middle - port.y - port.height / 2, behavior: 'instant' });
  }
}
