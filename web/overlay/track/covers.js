// The overlay is drawn above everything, so a pin has to be told that the page has covered its element.

/** @import { Point } from '../../common/wire/fingerprint.js' */
/** @import { Target } from './target.js' */

import { clamp, fillsWindow, holds } from '../shell/boxes.js';
import { HOST_TAG, lineage } from '../shell/page-tree.js';

const DIALOGS = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]';

/** The page's open dialogs and backdrops, however they were built. */
export function findCovers() {
  const dialogs = [...document.querySelectorAll(DIALOGS)].filter((dialog) => dialog.checkVisibility());
  const atCentre = stackAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const backdrops = [...new Set(atCentre.flatMap(lineage))].filter(isBackdrop);
  return [...dialogs, ...backdrops];
}

/**
 * @param {Target} target
 * @param {{box: DOMRect, pin: Point}} spot
 * @param {Element[]} covers
 */
export function isCovered(target, { box, pin: { x, y } }, covers) {
  // A point on the very edge belongs to what lies beside the element.
  const pin = { x: clamp(x, box.left + 1, box.right - 1), y: clamp(y, box.top + 1, box.bottom - 1) };
  const others = covers.filter((cover) => !target.lineage.includes(cover) && holds(cover.getBoundingClientRect(), pin));
  if (!others.length) return false;
  // Whichever comes first from the top decides: a cover, or something of the element's that holds no cover.
  const aroundCovers = new Set(others.flatMap(lineage));
  for (const hit of stackAt(pin)) {
    if (lineage(hit).some((link) => others.includes(link))) return true;
    if (target.lineage.includes(hit) && !aroundCovers.has(hit)) return false;
  }
  return false;
}

/** @param {Element} element */
function isBackdrop(element) {
  const { position, zIndex } = getComputedStyle(element);
  return position === 'fixed' && !(Number(zIndex) < 0) && fillsWindow(element);
}

/**
 * The page's elements at a point, the topmost first, through open shadow roots.
 * @param {Point} point
 * @param {Document | ShadowRoot} root
 * @returns {Element[]}
 */
export function stackAt(point, root = document) {
  // The list alone leaves out an element whose words spill out of its box.
  const hits = new Set(
    [root.elementFromPoint(point.x, point.y) ?? [], root.elementsFromPoint(point.x, point.y)].flat(),
  );
  const own = [...hits].filter((hit) => hit.getRootNode() === root);
  const ofPage = own.filter((hit) => hit.localName !== HOST_TAG);
  return ofPage.flatMap((hit) => (hit.shadowRoot ? [...stackAt(point, hit.shadowRoot), hit] : hit));
}
