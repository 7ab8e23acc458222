// What an element itself puts on the screen at one point.

/** @import { Point } from '../../common/wire/fingerprint.js' */
import { h } from '../../common/ui/dom.js';
import { holds } from '../shell/boxes.js';
import { allChildren, lineageInDocument } from '../shell/relatives.js';
import { scaleOf } from '../track/scale.js';
import { isOutOfFlow } from './stacking.js';

/** @typedef {'ink' | 'fill' | 'veil' | 'none'} Paint Words and pictures, a background, one to see through, or nothing. */

const ICON_SIZE = 48;
const INKED = 'img, video, canvas, iframe, embed, object, input, select, textarea, progress, meter, image, use';
const OPAQUE = 0.5;
/** Less than this cannot be seen. Hidden controls often keep a trace, for the sake of screen readers. */
const FAINT = 0.02;

/** @param {string} colour A computed one. */
function alphaOf(colour) {
  if (colour === 'none') return 0;
  return Number(/(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1);
}

/** @param {Element} element */
const opacityOf = (element) =>
  lineageInDocument(element).reduce((total, link) => total * Number(getComputedStyle(link).opacity), 1);

/** @param {Element} element */
export const isVisible = (element) => getComputedStyle(element).visibility === 'visible' && opacityOf(element) >= FAINT;

/**
 * @param {Element} element
 * @param {Point} point
 */
export const isInBox = (element, point) => [...element.getClientRects()].some((box) => holds(box, point));

/** @param {Element} element */
export const isIcon = (element) =>
  element.localName === 'svg' &&
  !(/** @type {SVGElement} */ (element).ownerSVGElement) &&
  Math.max(element.clientWidth, element.clientHeight) <= ICON_SIZE;

/**
 * @param {Element} element
 * @param {Point} point
 * @returns {Paint}
 */
export function paintAt(element, point) {
  const style = getComputedStyle(element);
  if (element.matches(':modal')) return 'fill';
  if (showsWordsAt(element, style, point)) return 'ink';
  if (!isInBox(element, point)) return hasDrawnPseudo(element) ? 'veil' : 'none';
  if ('isPointInFill' in element) return shapeAt(/** @type {SVGGeometryElement} */ (element), style, point);
  const isPicture = element.matches(INKED) || isIcon(element) || isSealed(element);
  const isClear = isPicture && isOutOfFlow(style) && isClearAt(element, style, point);
  if (isPicture && !isClear) return opacityOf(element) < OPAQUE ? 'veil' : 'ink';

  const alpha = alphaOf(style.backgroundColor);
  if (alpha * opacityOf(element) >= OPAQUE || isOnBorder(element, style, point)) return 'fill';
  if (style.backgroundImage.startsWith('url(') && opacityOf(element) >= OPAQUE) return 'fill';
  const tints = alpha >= FAINT || style.backgroundImage !== 'none' || (style.backdropFilter ?? 'none') !== 'none';
  return tints || isClear || hasDrawnPseudo(element) ? 'veil' : 'none';
}

/** @param {Element} element A custom element may draw in a closed shadow root. */
const isSealed = (element) =>
  element.localName.includes('-') && element.matches(':defined:empty') && !element.shadowRoot;

/** @param {Element} element */
const ownWords = (element) =>
  [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes].filter(
    (node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim(),
  );

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Point} point
 */
function showsWordsAt(element, style, point) {
  if (alphaOf(style.color) < FAINT && style.backgroundClip !== 'text') return false;
  const range = element.ownerDocument.createRange();
  return ownWords(element).some((node) => {
    range.selectNodeContents(node);
    return [...range.getClientRects()].some((box) => holds(box, point));
  });
}

/**
 * @param {SVGGeometryElement} shape
 * @param {CSSStyleDeclaration} style
 * @param {Point} point
 * @returns {Paint}
 */
function shapeAt(shape, style, { x, y }) {
  const local = new DOMPoint(x, y).matrixTransform(shape.getScreenCTM()?.inverse());
  if (alphaOf(style.stroke) * Number(style.strokeOpacity) >= FAINT && shape.isPointInStroke(local)) return 'ink';
  const alpha = shape.isPointInFill(local) ? alphaOf(style.fill) * Number(style.fillOpacity) * opacityOf(shape) : 0;
  return alpha >= OPAQUE ? 'ink' : alpha >= FAINT ? 'veil' : 'none';
}

/**
 * Whether an image or canvas that lies over other things has a hole there.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Point} point
 */
function isClearAt(element, style, { x, y }) {
  if (!element.matches('img, canvas') || style.objectFit !== 'fill') return false;
  const box = element.getBoundingClientRect();
  const context = h('canvas', { width: 1, height: 1 }).getContext('2d', { willReadFrequently: true });
  try {
    context?.drawImage(/** @type {HTMLImageElement} */ (element), box.x - x, box.y - y, box.width, box.height);
    return context?.getImageData(0, 0, 1, 1).data[3] === 0;
  } catch {
    // It is broken, or from another origin.
    return false;
  }
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Point} point
 */
function isOnBorder(element, style, { x, y }) {
  if (style.borderStyle === 'none') return false;
  const box = element.getBoundingClientRect();
  const scale = scaleOf(element);
  const [across, down] = [(x - box.left) / scale.x, (y - box.top) / scale.y];
  const depths = { top: down, left: across, right: box.width / scale.x - across, bottom: box.height / scale.y - down };
  return Object.entries(depths).some(
    ([side, depth]) =>
      depth < Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) &&
      alphaOf(style.getPropertyValue(`border-${side}-color`)) >= FAINT,
  );
}

/** @param {Element} element */
const pseudosOf = (element) =>
  ['::before', '::after']
    .map((name) => getComputedStyle(element, name))
    .filter(({ content, display }) => content !== 'none' && content !== 'normal' && display !== 'none');

/** @param {CSSStyleDeclaration} style */
const isDrawn = ({ content, opacity, backgroundColor, backgroundImage, borderStyle }) =>
  Number(opacity) >= FAINT &&
  (!/^"\s*"$/.test(content) ||
    alphaOf(backgroundColor) >= FAINT ||
    backgroundImage !== 'none' ||
    borderStyle !== 'none');

/** @param {Element} element A pseudo-element has no box to measure, so this is true wherever the element is hit. */
function hasDrawnPseudo(element) {
  const pseudos = pseudosOf(element);
  return pseudos.some(isDrawn) && !pseudos.some(isStretch);
}

/** @param {CSSStyleDeclaration} pseudo */
const isStretch = (pseudo) => isOutOfFlow(pseudo) && !isDrawn(pseudo);

/**
 * Whether an element that paints nothing at this point is only there to catch the pointer.
 * @param {Element} element
 * @param {Point} point
 */
export function isCover(element, point) {
  if (!isInBox(element, point)) return pseudosOf(element).some(isStretch);
  if ('isPointInFill' in element) return true;
  const style = getComputedStyle(element);
  const isOutlined = style.borderStyle !== 'none' || style.boxShadow !== 'none';
  const holdsWords = ownWords(element).length > 0 && alphaOf(style.color) >= FAINT && style.fontSize !== '0px';
  const holdsBoxes = allChildren(element).some((child) => child.getBoundingClientRect().width > 1);
  return isOutOfFlow(style) && !isOutlined && !holdsWords && !holdsBoxes;
}
