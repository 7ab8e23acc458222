// The elements that a mark concerns: the one that holds it, and those in it or beside it.

/** @import { Mark, Point, Standing } from '../../common/wire/fingerprint.js' */

import { boxOf, centreOf, holds, toPageBox } from '../shell/boxes.js';
import { HOST_TAG, innerRoot, lineage } from '../shell/page-tree.js';
import { drawnChildren, hasOwnText } from '../shell/relatives.js';
import { originOf, sizeOf } from '../track/marked-box.js';
import { shareIn } from './geometry.js';

/** @typedef {{element: Element, stands: Standing}} Found */

/** People drag loosely: this much of a box in another counts as all of it, and less than the rest as none. */
const MOSTLY = 0.85;
/** Of the twenty that a comment holds. The rest are left for the person to add. */
export const MOST_AROUND = 12;
/** Of the window. A smaller thing that floats over a page is no main part of it. */
const LEAST_PART = 0.02;
const SEEN = { visibilityProperty: true, opacityProperty: true };
/** A drawing is one thing, however many shapes it has. */
const WHOLE = 'svg, button, select, picture, video';

/**
 * @param {Mark['kind']} kind
 * @param {DOMRect} box In the window.
 * @returns {{element: Element, point: Point, mark: Mark}}
 */
export function markAt(kind, box) {
  const point = centreOf(box);
  const element = kind === 'page' ? document.body : containerOf(box);
  const origin = originOf(element);
  const [x, y, width, height] = [box.x - origin.x, box.y - origin.y, box.width, box.height].map(Math.round);
  return { element, point, mark: { kind, x, y, width, height, size: sizeOf(element) } };
}

/**
 * @param {Element} container
 * @param {Mark} mark
 * @returns {Found[]}
 */
export function elementsAround(container, mark) {
  if (mark.kind === 'page') return mainParts(container).map((element) => ({ element, stands: 'inside' }));
  const origin = originOf(container);
  const box = new DOMRect(origin.x + mark.x, origin.y + mark.y, mark.width, mark.height);
  const fine = mark.kind === 'area' ? within(container, box, MOSTLY) : [];
  // Ten rows say more than the cells of the first three.
  const found = fine.length > MOST_AROUND ? within(container, box, 0.5) : fine;
  if (!found.length) return neighbours(container, box);
  // One wrapper alone says little of what was meant.
  const parts = found.length === 1 && found[0].stands === 'inside' ? partsOf(found[0].element) : [];
  return [
    ...found.filter(({ stands }) => stands === 'inside'),
    ...parts.map((element) => /** @type {Found} */ ({ element, stands: 'inside' })),
    ...found.filter(({ stands }) => stands !== 'inside'),
  ];
}

/**
 * The page's own element at a point of the window, under whatever the overlay has there.
 * @param {Point} point
 */
export function frontmostAt(point) {
  /** @type {Element} */
  let found = document.body;
  for (let root = /** @type {Document | ShadowRoot | null} */ (document); root; root = innerRoot(found)) {
    const corner = toPageBox(new DOMRect(0, 0, 1, 1), root.ownerDocument ?? root);
    const hits = root.elementsFromPoint((point.x - corner.x) / corner.width, (point.y - corner.y) / corner.height);
    const hit = hits.find((element) => element.localName !== HOST_TAG && element.getRootNode() === root);
    if (!hit || hit.localName === 'html') break;
    found = hit;
  }
  return found;
}

/** @param {DOMRect} box */
function containerOf(box) {
  const centre = centreOf(box);
  const contains = (/** @type {Element} */ element) => {
    const own = boxOf(element);
    if (!box.width || !box.height) return holds(own, centre);
    return shareIn(box, own) >= MOSTLY && shareIn(own, box) < MOSTLY;
  };
  const chain = lineage(frontmostAt(centre)).filter((link) => link.localName !== 'html');
  const canHold = (/** @type {Element} */ link) => !link.closest(WHOLE) && shownChildren(link).length > 0;
  const holders = chain.filter((link) => canHold(link) && contains(link));
  // What sticks out of the nearest may hold something too, as a table's head does.
  const outer = holders.find((link) => shareIn(box, boxOf(link)) > 0.999) ?? holders.at(-1);
  const found = outer && box.width ? within(outer, box, MOSTLY).filter(({ stands }) => stands === 'inside') : [];
  return holders.find((link) => found.every(({ element }) => lineage(element).includes(link))) ?? document.body;
}

/**
 * The outermost elements in an area, and the innermost that it cuts.
 * @param {Element} parent
 * @param {DOMRect} area
 * @param {number} enough The share of an element that makes it count as one, and not by its parts.
 * @returns {Found[]}
 */
function within(parent, area, enough) {
  return shownChildren(parent).flatMap((element) => {
    const share = shareIn(boxOf(element), area);
    const isLeaf = element.matches(WHOLE) || hasOwnText(element) || !shownChildren(element).length;
    if (share < enough && !isLeaf) return share || !clips(element) ? within(element, area, enough) : [];
    // A heading's box is as wide as its column, and the person goes by its words.
    const seen = share && share < MOSTLY && hasOwnText(element) ? shareIn(contentBoxOf(element), area) : share;
    if (seen < 1 - MOSTLY || isCovered(element, area)) return [];
    return [{ element, stands: seen >= MOSTLY ? 'inside' : 'partly' }];
  });
}

/**
 * The nearest element on each side.
 * @param {Element} container
 * @param {DOMRect} box
 * @returns {Found[]}
 */
function neighbours(container, box) {
  const all = shownChildren(container).map((element) => ({ element, own: boxOf(element) }));
  const { x, y } = centreOf(box);
  const awayX = (/** @type {DOMRect} */ own) => Math.max(own.left - x, x - own.right, 0);
  const awayY = (/** @type {DOMRect} */ own) => Math.max(own.top - y, y - own.bottom, 0);
  /** @type {[Standing, (own: DOMRect) => boolean][]} */
  const sides = [
    ['under', (own) => holds(own, { x, y })],
    ['above', (own) => own.bottom < y],
    ['below', (own) => own.top > y],
    ['left', (own) => own.right < x && !awayY(own)],
    ['right', (own) => own.left > x && !awayY(own)],
  ];
  all.sort((a, b) => Math.hypot(awayX(a.own), awayY(a.own)) - Math.hypot(awayX(b.own), awayY(b.own)));
  return sides.flatMap(([stands, isThere]) => {
    const nearest = all.find(({ own }) => isThere(own));
    return nearest ? [{ element: nearest.element, stands }] : [];
  });
}

/**
 * What an element consists of, past any wrappers.
 * @param {Element} element
 * @returns {Element[]}
 */
function partsOf(element) {
  const children = element.matches(WHOLE) || hasOwnText(element) ? [] : shownChildren(element);
  const deeper = children.length === 1 ? partsOf(children[0]) : [];
  return deeper.length ? deeper : children;
}

/**
 * An app's page is a few bars around one large box, whose parts are those that a person sees.
 * @param {Element} element
 * @returns {Element[]}
 */
function mainParts(element) {
  const view = new DOMRect(0, 0, innerWidth, innerHeight);
  const parts = partsOf(element).filter((part) => !isAside(part));
  const large = parts.filter((part) => boxOf(part).width >= view.width / 2 && boxOf(part).height >= view.height * 0.8);
  const inner = large.length === 1 && !large[0].matches('section, article') ? mainParts(large[0]) : [];
  return inner.length ? parts.flatMap((part) => (part === large[0] ? inner : part)) : parts;
}

/** @param {Element} element Such as a link that skips the menu, a progress bar or a developer's widget. */
function isAside(element) {
  const { width, height } = boxOf(element);
  const floats = /absolute|fixed/.test(getComputedStyle(element).position);
  return (floats && width * height < innerWidth * innerHeight * LEAST_PART) || Math.min(width, height) < 4;
}

/**
 * A box without size is passed over for what it lets out, as a portal's does.
 * @param {Element} element
 * @returns {Element[]}
 */
function shownChildren(element) {
  return drawnChildren(element).flatMap((child) => {
    if (!child.checkVisibility(SEEN)) return [];
    const { width, height } = child.getBoundingClientRect();
    if (width > 1 && height > 1) return [child];
    if (clips(child)) return child.localName === 'hr' ? [child] : [];
    return Math.min(width, height) > 0 && Math.max(width, height) > 1 ? [child] : shownChildren(child);
  });
}

/** @param {Element} element */
const clips = (element) => getComputedStyle(element).overflow !== 'visible';

/** @param {Element} element */
function contentBoxOf(element) {
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  return toPageBox(range.getBoundingClientRect(), element.ownerDocument);
}

/**
 * Whether a dialog, or a bar that stays put, is in front of the part of it that lies in the area.
 * @param {Element} element
 * @param {DOMRect} area
 */
function isCovered(element, area) {
  const box = boxOf(element);
  const x = (Math.max(box.left, area.left) + Math.min(box.right, area.right)) / 2;
  const y = (Math.max(box.top, area.top) + Math.min(box.bottom, area.bottom)) / 2;
  const own = lineage(element);
  const front = lineage(frontmostAt({ x, y }));
  const staysPut = (/** @type {Element} */ link) => /fixed|sticky/.test(getComputedStyle(link).position);
  return !front.includes(element) && front.some((link) => !own.includes(link) && staysPut(link));
}
