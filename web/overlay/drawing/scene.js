// What a picture shows: a region around some elements, as it would look if they were scrolled into view.

/** @import { Point } from '../../common/wire/types.js' */
import { clamp, lineage } from '../shell/page-tree.js';

/**
 * @typedef {object} Subject
 * @property {Element[]} elements The first decides the document, and what is scrolled.
 * @property {Point} [pin] The part to keep of one that is too large, as fractions of its box.
 * @property {DOMRect} [vacancy] The place to show in their stead, from the first one's corner.
 */

const SURROUND = { x: 40, y: 28 };
const LARGEST = { width: 1600, height: 1000 };
/** Shadows reach this far from a box that is itself out of view. */
const REACH_PX = 40;

/**
 * @param {DOMRect} box
 * @param {Point} by
 */
export const moved = (box, by) => new DOMRect(box.x + by.x, box.y + by.y, box.width, box.height);

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
const overlap = (one, other, reach = 0) =>
  one.left < other.right + reach &&
  one.right > other.left - reach &&
  one.top < other.bottom + reach &&
  one.bottom > other.top - reach;

export class Scene {
  /** @type {Map<Element, Point>} How far the content of each scrolling box is moved. */
  scrolls = new Map();
  isCut = false;
  #first;
  #focus;
  #isFixed;

  /** @param {Subject} subject */
  constructor({ elements, pin = { x: 0, y: 0 }, vacancy }) {
    const [first] = elements;
    this.#first = first;
    this.page = first.ownerDocument;
    const together = elements.filter((element) => element.ownerDocument === this.page);
    this.holders = new Set(together.flatMap(lineage));
    const chain = lineage(first).filter((link) => link.ownerDocument === this.page);
    const fixedAt = chain.findIndex((link) => getComputedStyle(link).position === 'fixed');
    this.#isFixed = fixedAt >= 0;

    const own = vacancy ? moved(vacancy, first.getBoundingClientRect()) : first.getBoundingClientRect();
    const shift = this.#scrollTo(own, chain.slice(vacancy ? 0 : 1, this.#isFixed ? fixedAt + 1 : undefined));
    const others = together.slice(1).map((element) => element.getBoundingClientRect());
    this.#focus = moved(own, shift);
    this.region = this.#frame(
      [own, ...others].map((box) => moved(box, shift)),
      pin,
    );
    this.isCut ||= together.length < elements.length;
  }

  /**
   * @param {Element} element
   * @param {CSSStyleDeclaration} computed
   * @param {DOMRect} box
   */
  shows(element, { position, zIndex, display, overflow }, box) {
    if (this.holders.has(element) || display === 'inline' || display === 'contents') return true;
    // A bar that stays put covers whatever happens to be scrolled under it.
    const staysPut = /fixed|sticky/.test(position) && !(Number(zIndex) < 0) && !this.#first.contains(element);
    if (staysPut && !this.#isFixed && overlap(box, this.#focus)) return false;
    if (overlap(box, this.region, REACH_PX)) return true;
    const spills = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
    return overflow === 'visible' && (spills || !box.width || !box.height);
  }

  /**
   * @param {DOMRect} box
   * @param {Element[]} ancestors Innermost first.
   */
  #scrollTo(box, ancestors) {
    const total = { x: 0, y: 0 };
    for (const ancestor of ancestors) {
      if (ancestor.matches('html, body') || !/auto|scroll/.test(getComputedStyle(ancestor).overflow)) continue;
      const [inner, port] = [moved(box, total), ancestor.getBoundingClientRect()];
      const { scrollLeft, scrollTop, scrollHeight, clientHeight } = ancestor;
      const x = Math.min(intoView(inner.left, inner.right, port.left, port.right, SURROUND.x), Math.abs(scrollLeft));
      const y = intoView(inner.top, inner.bottom, port.top, port.bottom, SURROUND.y);
      const scroll = {
        x: ancestor.scrollWidth > ancestor.clientWidth ? x : 0,
        y: clamp(y, scrollTop + clientHeight - scrollHeight, scrollTop),
      };
      this.scrolls.set(ancestor, scroll);
      this.isCut ||= inner.height > port.height + 1 || inner.width > port.width + 1;
      total.x += scroll.x;
      total.y += scroll.y;
    }
    return total;
  }

  /**
   * @param {DOMRect[]} boxes
   * @param {Point} pin
   */
  #frame(boxes, pin) {
    const root = this.page.documentElement;
    const view = this.page.defaultView ?? window;
    const start = this.#isFixed ? { x: 0, y: 0 } : { x: Math.min(0, -view.scrollX), y: -view.scrollY };
    const [pageRight, pageBottom] = [
      start.x + root.scrollWidth,
      start.y + Math.max(root.scrollHeight, view.innerHeight),
    ];
    const left = Math.max(start.x, Math.min(...boxes.map((box) => box.left)) - SURROUND.x);
    const top = Math.max(start.y, Math.min(...boxes.map((box) => box.top)) - SURROUND.y);
    const right = Math.min(pageRight, Math.max(...boxes.map((box) => box.right)) + SURROUND.x);
    const bottom = Math.min(pageBottom, Math.max(...boxes.map((box) => box.bottom)) + SURROUND.y);
    const [width, height] = [Math.min(right - left, LARGEST.width), Math.min(bottom - top, LARGEST.height)];
    this.isCut ||= width < right - left || height < bottom - top;

    const focus = this.#focus;
    const x = clamp(focus.x + focus.width * pin.x - width / 2, left, right - width);
    const y = clamp(focus.y + focus.height * pin.y - height / 2, top, bottom - height);
    return new DOMRect(Math.round(x), Math.round(y), Math.round(width), Math.round(height));
  }
}

/**
 * How far a stretch has to move to lie in a port, with room around it.
 * @param {number} start
 * @param {number} end
 * @param {number} portStart
 * @param {number} portEnd
 * @param {number} room
 */
function intoView(start, end, portStart, portEnd, room) {
  if (start >= portStart - 1 && end <= portEnd + 1) return 0;
  return Math.round(clamp(0, portStart + room - start, portEnd - room - end));
}
