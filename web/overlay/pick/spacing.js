/** @import { Layer } from '../shell/layer.js' */
import { fill, h, stylesheet } from '../../common/ui/dom.js';
import { layOver, toPageBox } from '../shell/boxes.js';
import { scaleOf } from '../track/scale.js';

const MOST_GAPS = 24;

const styles = stylesheet(`
.band { position: fixed; top: 0; left: 0; display: flex; align-items: center; justify-content: center;
  background: color-mix(in srgb, var(--band) 24%, transparent); pointer-events: none; }
.band span { padding: 0 3px; border-radius: 3px; background: var(--band); color: #fff; font: var(--mono);
  font-size: 10px; line-height: 13px; }
[data-band=margin] { --band: #b45c06; }
[data-band=padding] { --band: #17804a; }
[data-band=gap] { --band: #a230c4; }
`);

/**
 * The figures that go with a comment.
 * @param {Element} element
 * @returns {Record<string, string>}
 */
export function spacingOf(element) {
  const { margin, padding, gap } = getComputedStyle(element);
  const parentGap = element.parentElement ? getComputedStyle(element.parentElement).gap : 'normal';
  return { margin, padding, ...(gap !== 'normal' && { gap }), ...(parentGap !== 'normal' && { parentGap }) };
}

/** Draws an element's margin, padding and gaps, each with its size. */
export class SpacingBands {
  #element = h('div', { 'aria-hidden': 'true' });

  /** @param {Layer} layer */
  constructor(layer) {
    layer.adopt(styles);
    layer.element.prepend(this.#element);
  }

  /** @param {Element | null} element */
  show(element) {
    fill(this.#element, ...(element ? [...edgeBands(element), ...gapBands(element)] : []));
  }

  remove() {
    this.#element.remove();
  }
}

/** @param {Element} element */
function edgeBands(element) {
  const style = getComputedStyle(element);
  const sides = (/** @type {string} */ pattern) =>
    ['top', 'right', 'bottom', 'left'].map(
      (side) => Number.parseFloat(style.getPropertyValue(pattern.replace('*', side))) || 0,
    );
  const [margin, border, padding] = ['margin-*', 'border-*-width', 'padding-*'].map(sides);
  const box = element.getBoundingClientRect();
  const scale = scaleOf(element);
  const drawn = (/** @type {number[]} */ sizes) => sizes.map((size, side) => size * (side % 2 ? scale.x : scale.y));
  const inner = inset(box, drawn(border));
  const outer = inset(
    box,
    drawn(margin).map((size) => -size),
  );
  return [
    ...ring(outer, box).map((rect, side) => band('margin', rect, margin[side], element)),
    ...ring(inner, inset(inner, drawn(padding))).map((rect, side) => band('padding', rect, padding[side], element)),
  ];
}

/** @param {Element} element */
function gapBands(element) {
  const { rowGap, columnGap, display } = getComputedStyle(element);
  if (!/flex|grid/.test(display)) return [];
  const [across, down] = [columnGap, rowGap].map((gap) => Number.parseFloat(gap) || 0);
  const scale = scaleOf(element);
  const boxes = [...element.children].slice(0, MOST_GAPS).map((child) => child.getBoundingClientRect());
  const drawn = boxes.filter((box) => box.width || box.height);
  return drawn
    .slice(0, -1)
    .map((box, index) =>
      drawn[index + 1].left >= box.right
        ? band('gap', new DOMRect(box.right, box.top, across * scale.x, box.height), across, element)
        : band('gap', new DOMRect(box.left, box.bottom, box.width, down * scale.y), down, element),
    );
}

/**
 * @param {DOMRect} box
 * @param {number[]} sides Top, right, bottom, left.
 */
const inset = ({ x, y, width, height }, [top, right, bottom, left]) =>
  new DOMRect(x + left, y + top, width - left - right, height - top - bottom);

/**
 * The top, right, bottom and left of what lies between two boxes.
 * @param {DOMRect} outer
 * @param {DOMRect} inner
 */
const ring = (outer, inner) => [
  new DOMRect(outer.left, outer.top, outer.width, inner.top - outer.top),
  new DOMRect(inner.right, inner.top, outer.right - inner.right, inner.height),
  new DOMRect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
  new DOMRect(outer.left, inner.top, inner.left - outer.left, inner.height),
];

/**
 * @param {string} kind
 * @param {DOMRect} rect
 * @param {number} size
 * @param {Element} owner
 */
function band(kind, rect, size, owner) {
  if (size <= 0) return null;
  const figure = h('span', {}, String(Math.round(size * 10) / 10));
  return layOver(h('div', { class: 'band', 'data-band': kind }, figure), toPageBox(rect, owner.ownerDocument));
}
