// The order in which elements are painted, for those that the browser's own hit test leaves out.

import { holds } from '../shell/boxes.js';
import { lineageInDocument } from '../shell/relatives.js';

/** Content in the flow lies above negative layers, and below those at zero. */
const IN_FLOW = -0.5;

/** @param {CSSStyleDeclaration} style */
export const isOutOfFlow = ({ position }) => position === 'absolute' || position === 'fixed';

/** @param {CSSStyleDeclaration} style Whether it also holds what is fixed inside it. */
const isTransformed = (style) =>
  [style.transform, style.translate, style.scale, style.rotate, style.filter].some((value) => value !== 'none') ||
  /transform/.test(style.willChange) ||
  /paint|layout|strict|content/.test(style.contain);

/**
 * @param {Element} one
 * @param {Element} other
 */
export function isAbove(one, other) {
  const [ours, theirs] = [layersOf(one), layersOf(other)];
  const parting = ours.findIndex((layer, index) => layer.element !== theirs[index]?.element);
  const at = parting < 0 ? ours.length : parting;
  const [own = { element: one, z: IN_FLOW }, foreign = { element: other, z: IN_FLOW }] = [ours[at], theirs[at]];
  // A layer's own background is under everything in it.
  if (other === ours[at - 1]?.element) return true;
  if (one === ours[at - 1]?.element) return false;
  return own.z === foreign.z ? comesAfter(own.element, foreign.element) : own.z > foreign.z;
}

/**
 * The stacking contexts around an element, outermost first, and last the positioned box that it is painted with.
 * @param {Element} element
 */
function layersOf(element) {
  /** @type {{element: Element, z: number}[]} */
  const layers = [];
  for (const link of lineageInDocument(element)) {
    if (link.matches(':modal, :popover-open')) return [{ element: link, z: Infinity }, ...layers];
    const style = getComputedStyle(link);
    const isItem = link.parentElement && /flex|grid/.test(getComputedStyle(link.parentElement).display);
    const isPositioned = style.position !== 'static';
    const hasIndex = style.zIndex !== 'auto' && (isPositioned || isItem);
    const isContext =
      hasIndex ||
      /fixed|sticky/.test(style.position) ||
      style.opacity !== '1' ||
      style.isolation === 'isolate' ||
      style.mixBlendMode !== 'normal' ||
      style.clipPath !== 'none' ||
      isTransformed(style);
    const isLayer = isContext || (isPositioned && !layers.length) || link === link.ownerDocument.documentElement;
    if (isLayer) layers.unshift({ element: link, z: hasIndex ? Number(style.zIndex) : 0 });
  }
  return layers;
}

/**
 * In the order of the tree, through shadow roots.
 * @param {Element} one
 * @param {Element} other
 */
function comesAfter(one, other) {
  const [ours, theirs] = [one, other].map((element) => lineageInDocument(element).reverse());
  const at = ours.findIndex((link, index) => link !== theirs[index]);
  if (at < 0 || !theirs[at]) return at >= 0;
  return Boolean(theirs[at].compareDocumentPosition(ours[at]) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/**
 * Whether a box around the element cuts it off at this point.
 * @param {Element} element
 * @param {{x: number, y: number}} point
 */
export function isClippedAt(element, point) {
  let position = 'static';
  for (const link of lineageInDocument(element)) {
    const style = getComputedStyle(link);
    const passes = position === 'fixed' || (position === 'absolute' && style.position === 'static');
    if (passes && !isTransformed(style)) continue;
    const hidesOverflow = style.overflow !== 'visible' && !/^(?:inline|contents)$/.test(style.display);
    const clips = (hidesOverflow && !link.matches('html, body')) || style.clipPath !== 'none';
    if (clips && !holds(link.getBoundingClientRect(), point)) return true;
    if (link.matches(':modal, :popover-open')) break;
    position = style.position;
  }
  return false;
}
