// The element that a person sees at a point, which is not always the one that the browser would send a click to.

/** @import { Point } from '../../common/wire/fingerprint.js' */
/** @import { Paint } from './paint.js' */

import { fillsWindow, toPageBox } from '../shell/boxes.js';
import { innerRoot } from '../shell/page-tree.js';
import { lineageInDocument } from '../shell/relatives.js';
import { stackAt } from '../track/covers.js';
import { isCover, isIcon, isVisible, paintAt } from './paint.js';
import { passiveAt } from './passive.js';
import { isAbove, isOutOfFlow } from './stacking.js';

/** A box with this share of another's area is no smaller to the eye. */
const SAME_SIZE_SHARE = 0.9;
const DISABLED = ':disabled:not(fieldset), :is(a, button, [role=button])[aria-disabled=true]';

/** @typedef {{element: Element, paint: Paint, isPassive: boolean, around: Element[]}} Hit `around` includes itself. */

/** @param {PointerEvent} event */
export function elementUnder(event) {
  const target = /** @type {Element | undefined} */ (event.composedPath().find((node) => 'localName' in node));
  if (!target) return null;
  return elementAt(target.ownerDocument, { x: event.clientX, y: event.clientY }, event.type === 'pointerup') ?? target;
}

/**
 * @param {Document} page
 * @param {Point} point In that page's window.
 * @param {boolean} isFinal Whether it is a pick, not a hover.
 * @returns {Element | undefined}
 */
function elementAt(page, point, isFinal) {
  const hits = hitsAt(page, point, isFinal);
  const painted = hits.find((hit, index) => isSeen(hit, hits.slice(index + 1)));
  const meant = hits.find((hit) => hit === painted || (isPlainBox(hit, point) && standsBefore(hit, painted)));
  if (!meant) return undefined;

  const inner = innerRoot(meant.element);
  if (inner && 'defaultView' in inner) return elementAt(inner, intoFrame(point, page, inner), isFinal) ?? meant.element;
  const disabled = meant.isPassive && meant.around.find((link) => link.matches(DISABLED));
  // A person who points at an icon means the icon, not one of its strokes.
  return disabled || (meant.around.find(isIcon) ?? meant.element);
}

/**
 * Everything visible at the point, the topmost first.
 * @param {Document} page
 * @param {Point} point
 * @param {boolean} isFinal
 * @returns {Hit[]}
 */
function hitsAt(page, point, isFinal) {
  const stack = stackAt(point, page);
  const passive = passiveAt(page, point, isFinal).filter((element) => !stack.includes(element));
  for (const element of passive) {
    const below = stack.findIndex((other) => isAbove(element, other));
    stack.splice(below < 0 ? stack.length : below, 0, element);
  }
  return stack.filter(isVisible).map((element) => ({
    element,
    paint: paintAt(element, point),
    isPassive: passive.includes(element),
    around: lineageInDocument(element),
  }));
}

/**
 * A tint, a grain or a canvas that the pointer is meant to pass through must not take every pick from what is under it.
 * @param {Hit} hit
 * @param {Hit[]} below
 */
function isSeen({ element, paint, isPassive, around }, below) {
  if (paint === 'none') return false;
  if (paint === 'ink' || element.matches(':modal')) return true;
  const covered = below.filter((other) => !around.includes(other.element));
  const coversInk = covered.some((other) => other.paint === 'ink');
  // A dialog's backdrop is the one veil that is there to be seen.
  if (!isPassive) return paint === 'fill' || !coversInk || isWhole(element);
  if (paint === 'fill') return true;
  return !coversInk && !(isWhole(element) && isOutOfFlow(getComputedStyle(element)));
}

/**
 * @param {Hit} hit
 * @param {Point} point
 */
function isPlainBox({ element, paint, isPassive, around }, point) {
  if (paint !== 'none' || isCover(element, point)) return false;
  if (!isPassive || element.matches(DISABLED)) return true;
  // The empty part of a layer that lets the pointer through is no part of what is seen.
  const passes = (/** @type {CSSStyleDeclaration} */ style) => style.pointerEvents === 'none' && isOutOfFlow(style);
  return !around.some((link) => passes(getComputedStyle(link)));
}

/**
 * Pointing at the empty part of a box means that box, and not the larger background that shows through it.
 * @param {Hit} box
 * @param {Hit} [painted]
 */
function standsBefore({ element, around }, painted) {
  if (!painted || around.includes(painted.element)) return true;
  const [own, behind] = [element, painted.element].map((one) => one.getBoundingClientRect());
  const isSmaller = own.width * own.height < behind.width * behind.height * SAME_SIZE_SHARE;
  return isSmaller && (painted.paint !== 'ink' || element.matches('a, button'));
}

/** @param {Element} element */
const isWhole = (element) => fillsWindow(element, element.ownerDocument);

/**
 * @param {Point} point
 * @param {Document} outer
 * @param {Document} inner
 */
function intoFrame({ x, y }, outer, inner) {
  const onPage = toPageBox(new DOMRect(x, y), outer);
  const pixel = toPageBox(new DOMRect(0, 0, 1, 1), inner);
  return { x: (onPage.x - pixel.x) / pixel.width, y: (onPage.y - pixel.y) / pixel.height };
}
