// What a picture shows: a region around some elements, as it would look if they were scrolled into view.

/** @import { Point } from '../../common/wire/fingerprint.js' */

import { clamp } from '../shell/boxes.js';
import { lineage } from '../shell/page-tree.js';
import { lineageInDocument } from '../shell/relatives.js';

/**
 * @typedef {object} Subject
 * @property {Element[]} elements The first decides the document, and what is scrolled.
 * @property {Point} [pin] The part to keep of one that is too large, as fractions of its box.
 * @property {DOMRect} [vacancy] The place to show in their stead, from the first one's corner.
 * @property {DOMRect} [part] The part of the first to show, from its corner.
 * @property {Point} [surround] How much to show around them.
 * @property {boolean} [isCut] Whether the comment is about more than this.
 * @property {DOMRect} [drawing] What will be drawn on the picture, which has to hold all of it. From the same corner.
 */

const SURROUND = { x: 40, y: 28 };
const LARGEST = { width: 1600, height: 1000 };
const LARGEST_DRAWING = 3000;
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
  constructor({
    elements,
    pin = { x: 0, y: 0 },
    vacancy,
    part = vacancy,
    surround = SURROUND,
    isCut = false,
    drawing,
  }) {
    const [first] = elements;
    this.#first = first;
    this.page = first.ownerDocument;
    const together = elements.filter((element) => element.ownerDocument === this.page);
    this.holders = new Set(together.flatMap(lineage));
    const chain = lineageInDocument(first);
    const fixedAt = chain.findIndex((link) => getComputedStyle(link).position === 'fixed');
    this.#isFixed = fixedAt >= 0;

    const whole = first.getBoundingClientRect();
    const own = part ? moved(part, whole) : whole;
    const shift = this.#scrollTo(own, chain.slice(part ? 0 : 1, this.#isFixed ? fixedAt + 1 : undefined));
    const others = together.slice(1).map((element) => element.getBoundingClientRect());
    this.#focus = moved(own, shift);
    /** Of the first element, in the scene. */
    this.corner = moved(whole, shift);
    const boxes = [own, ...others].map((box) => moved(box, shift));
    const kept = drawing
      ? moved(drawing, this.corner)
      : moved(new DOMRect(own.width * pin.x, own.height * pin.y), this.#focus);
    this.region = this.#frame(drawing ? [...boxes, kept] : boxes, kept, surround);
    this.isCut ||= isCut || together.length < elements.length;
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
   * @param {DOMRect} kept What stays in the picture when they are too large for one.
   * @param {Point} surround
   */
  #frame(boxes, kept, surround) {
    const root = this.page.documentElement;
    const view = this.page.defaultView ?? window;
    const start = this.#isFixed ? { x: 0, y: 0 } : { x: Math.min(0, -view.scrollX), y: -view.scrollY };
    const [pageRight, pageBottom] = [
      start.x + root.scrollWidth,
      start.y + Math.max(root.scrollHeight, view.innerHeight),
    ];
    const left = Math.max(start.x, Math.min(...boxes.map((box) => box.left)) - surround.x);
    const top = Math.max(start.y, Math.min(...boxes.map((box) => box.top)) - surround.y);
    const right = Math.min(pageRight, Math.max(...boxes.map((box) => box.right)) + surround.x);
    const bottom = Math.min(pageBottom, Math.max(...boxes.map((box) => box.bottom)) + surround.y);
    const width = Math.min(right - left, clamp(kept.width + SURROUND.x, LARGEST.width, LARGEST_DRAWING));
    const height = Math.min(bottom - top, clamp(kept.height + SURROUND.y, LARGEST.height, LARGEST_DRAWING));
    this.isCut ||= width < right - left || height < bottom - top;

    const x = clamp(kept.x + kept.width / 2 - width / 2, left, right - width);
    const y = clamp(kept.y + kept.height / 2 - height / 2, top, bottom - height);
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
