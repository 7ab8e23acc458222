// Puts each box of a copy where the browser has it. A box that holds only other boxes becomes a grid of one cell, in
// which margins place its children. So those out of view can be left out, and nothing depends on scrolling.

/** @import { Styles } from './styles.js' */

/** Layout rounds down, and a line that only just fitted would break. */
const SLACK_PX = 0.02;
const FLOWING = /^(?:inline|contents|ruby.*|table-.*|inline list-item)$/;

/** @type {Styles} */
export const PLACING = {
  display: 'grid',
  'grid-template': '0px / 0px',
  'place-content': 'start',
  padding: '0px',
  gap: '0px',
  direction: 'ltr',
};

/**
 * The nodes that are drawn inside an element, through shadow roots and slots.
 * @param {Element} element
 * @returns {Node[]}
 */
export function drawnNodes(element) {
  const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.();
  if (assigned?.length) return assigned;
  const nodes = [...(element.shadowRoot ?? element).childNodes];
  return element.matches('details:not([open])') ? nodes.filter(({ nodeName }) => nodeName === 'SUMMARY') : nodes;
}

/**
 * @param {CSSStyleDeclaration} computed
 * @param {Node[]} children
 */
export function holdsOnlyBoxes(computed, children) {
  if (!/^(?:inline-)?(?:block|flex|grid|flow-root)$/.test(computed.display)) return false;
  return children.every((node) => {
    if (node.nodeType === Node.TEXT_NODE) return !/[^ \t\r\n]/.test(node.nodeValue ?? '');
    const element = /** @type {Element} */ (node);
    if (element.matches('img, svg, canvas, video, iframe')) return true;
    return !FLOWING.test(getComputedStyle(element).display);
  });
}

/**
 * Whether the boxes inside it, as the browser reports them, are turned or scaled.
 * @param {CSSStyleDeclaration} computed
 */
export function isDistorted({ transform, rotate, scale }) {
  return (
    !/^(?:none|matrix\(1, 0, 0, 1,.*)$/.test(transform) ||
    !/^(?:none|0deg)$/.test(rotate) ||
    !/^(?:none|1)$/.test(scale)
  );
}

/** @param {Element} element Its measured box is larger than its styles say by this much. */
export const zoomOf = (element) => element.currentCSSZoom ?? 1;

/**
 * A browser without `currentCSSZoom` measures a zoomed box in its own pixels, so it may even seem out of view.
 * @param {Element} element
 * @param {CSSStyleDeclaration} computed
 */
export const isMismeasured = (element, { zoom }) => !element.currentCSSZoom && Number(zoom || 1) !== 1;

/** @param {CSSStyleDeclaration} computed */
export const isTurnedInDepth = ({ transform, rotate }) => transform.startsWith('matrix3d') || rotate.includes(' ');

/**
 * The styles that put a box at its measured place in a parent that is `PLACING`.
 * @param {Element} element
 * @param {CSSStyleDeclaration} computed
 * @param {DOMRect} box
 * @param {{x: number, y: number}} corner The inner corner of the parent's border.
 * @returns {Styles}
 */
export function placed(element, computed, box, corner) {
  const { offsetWidth = element.clientWidth, offsetHeight = element.clientHeight } = /** @type {HTMLElement} */ (
    element
  );
  const zoom = zoomOf(element);
  const [width, height] = isDistorted(computed) ? [offsetWidth, offsetHeight] : [box.width / zoom, box.height / zoom];
  // A transform keeps the middle of a box in the middle of what is measured.
  const left = (box.x + box.width / 2 - corner.x) / zoom - width / 2;
  const top = (box.y + box.height / 2 - corner.y) / zoom - height / 2;
  const parentDisplay = element.parentElement ? getComputedStyle(element.parentElement).display : '';
  const isStacked = computed.position !== 'static' || /flex|grid/.test(parentDisplay);
  const isOutOfFlow = /absolute|fixed/.test(computed.position);
  return {
    position: computed.position === 'sticky' ? 'relative' : computed.position,
    inset: 'auto',
    'z-index': isStacked ? computed.zIndex : 'auto',
    'grid-area': isOutOfFlow ? 'auto' : '1 / 1',
    'place-self': 'start',
    'box-sizing': 'border-box',
    width: `${width + SLACK_PX}px`,
    height: `${height}px`,
    margin: `${top}px 0 0 ${left}px`,
    transform: computed.transform.replace(/^(matrix\((?:[^,]+, ){4}).*/, '$10, 0)'),
    'transform-origin': 'center',
    translate: computed.translate === 'none' ? 'none' : '0px',
  };
}

/**
 * The styles that keep a box as it is among text, or in a table.
 * @param {Element} element
 * @param {CSSStyleDeclaration} computed
 * @returns {Styles}
 */
export function flowing(element, computed) {
  const width = computed.width.endsWith('px') ? `${Number.parseFloat(computed.width) + SLACK_PX}px` : computed.width;
  const sized = { width, flex: 'none', position: computed.position === 'sticky' ? 'static' : computed.position };
  const parent = element.parentElement;
  const isAmongBlocks = parent && /^(?:block|list-item)$/.test(getComputedStyle(parent).display);
  if (!isAmongBlocks || computed.display !== 'block' || !/static|relative/.test(computed.position)) return sized;
  // A margin that passes through the parent's edge is part of the parent's place already.
  const passesThrough = edge(element, 'top') === edge(parent, 'top');
  const top = passesThrough ? 0 : collapsedMargin(element, 'top');
  return { ...sized, 'margin-top': `${top}px`, 'margin-bottom': `${collapsedMargin(element, 'bottom')}px` };
}

/**
 * @param {Element} element
 * @param {'top' | 'bottom'} side
 */
const edge = (element, side) => element.getBoundingClientRect()[side];

/**
 * @param {Element} element
 * @param {'top' | 'bottom'} side
 * @returns {number}
 */
function collapsedMargin(element, side) {
  const own = Number.parseFloat(getComputedStyle(element).getPropertyValue(`margin-${side}`));
  const child = side === 'top' ? element.firstElementChild : element.lastElementChild;
  const inner = child && edge(child, side) === edge(element, side) ? collapsedMargin(child, side) : 0;
  return inner > 0 ? Math.max(own, inner) : own;
}

/**
 * Letters can come out a hair wider in a picture, which must not break a single line in two.
 * @param {Element} element
 * @param {CSSStyleDeclaration} computed
 */
export function isOneLine(element, { paddingTop, paddingBottom, fontSize, overflow }) {
  const height = element.clientHeight - Number.parseFloat(paddingTop) - Number.parseFloat(paddingBottom);
  const fits = element.scrollHeight <= element.clientHeight + 2 && overflow === 'visible';
  return fits && height > 0 && height < Number.parseFloat(fontSize) * 1.9;
}
