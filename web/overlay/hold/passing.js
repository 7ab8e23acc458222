// Boxes that a script shows for a while: menus, tooltips and toasts.

import { boxOf } from '../shell/boxes.js';
import { lineage, rootOf } from '../shell/page-tree.js';

const POPUP = `[role=tooltip], [role=menu], [role=listbox], [data-radix-popper-content-wrapper], [data-popper-placement],
  [class*=tooltip i], [class*=popover i], [class*=popper i], [class*=dropdown-menu i], [class*=submenu i]`;
const MESSAGE = '[role=status], [role=alert], [data-sonner-toast]';
/** Only in a box that floats, since a page about notifications has such classes too. */
const TOAST = '[aria-live], [class*=toast i], [class*=snack i], [class*=notification i], [class*=flash i]';
const LASTING = 'header, nav, aside, footer, dialog, [role$=dialog], [role=banner], [role=navigation]';
/** A larger share of the window is the page's frame, and not something over it. */
const LARGEST_SHARE = 0.4;
const NEAR_PX = 40;

/**
 * @typedef {object} Passing
 * @property {'popup' | 'toast' | undefined} kind Unknown when the markup does not say.
 * @property {Element[]} chain From the element out to what the page would remove with it.
 * @property {boolean} mayExpire Whether a timer may take it away.
 */

/**
 * @param {Element} element
 * @returns {Passing | null}
 */
export function passingAround(element) {
  const small = [];
  for (const link of lineage(element)) {
    if (link.matches('html, body') || !isSmall(link)) break;
    small.push(link);
  }
  const floating = small.findLastIndex(floats);
  const isToast = (/** @type {Element} */ link, /** @type {number} */ index) =>
    link.matches(MESSAGE) || (index <= floating && link.matches(TOAST));
  const toast = small.findLastIndex(isToast);
  if (floating < 0 && toast < 0) return null;

  const chain = small.slice(0, Math.max(floating, toast) + 1);
  const kind = chain.some(isPopup) ? 'popup' : toast >= 0 ? 'toast' : undefined;
  const isLoose = getComputedStyle(chain[chain.length - 1]).position === 'fixed' && !element.closest(LASTING);
  // A portal's wrapper goes with its only child.
  for (const link of lineage(element).slice(chain.length)) {
    if (link.childElementCount > 1 || link.matches('html, body')) break;
    chain.push(link);
  }
  return { kind, chain, mayExpire: Boolean(kind) || isLoose };
}

/** @param {Element} element Whether a menu or tooltip is open next to it. */
export function hasPopupBeside(element) {
  const own = boxOf(element);
  const isNear = (/** @type {DOMRect} */ { left, right, top, bottom }) =>
    Math.max(left - own.right, own.left - right, top - own.bottom, own.top - bottom) <= NEAR_PX;
  const isOpen = (/** @type {Element} */ box) =>
    box.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && box.clientHeight > 1;
  const boxes = [...new Set([element.ownerDocument, rootOf(element)])].flatMap((root) => [
    ...root.querySelectorAll(POPUP),
  ]);
  return boxes.some((box) => !box.contains(element) && isOpen(box) && isPopup(box) && isNear(boxOf(box)));
}

/** @param {Element} element */
const floats = (element) => /absolute|fixed/.test(getComputedStyle(element).position);

/** @param {Element} element */
function isPopup(element) {
  const { parentElement } = element;
  const isWrapped = parentElement?.childElementCount === 1 && floats(parentElement);
  return element.matches(POPUP) && (floats(element) || isWrapped);
}

/** @param {Element} element */
function isSmall(element) {
  const { width, height } = boxOf(element);
  return width * height <= innerWidth * innerHeight * LARGEST_SHARE;
}
