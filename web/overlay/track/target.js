/** @import { Fingerprint, Point } from '../../common/wire/fingerprint.js' */
/** @import { Reader } from '../fingerprint/reader.js' */
/** @import { Root } from '../shell/page-tree.js' */
import { locate } from '../fingerprint/locate.js';
import { boxOf, clamp, holds } from '../shell/boxes.js';
import { isOnPage, lineage, rootOf } from '../shell/page-tree.js';
import { isTrying } from '../shell/trial-guard.js';
import { markedBox } from './marked-box.js';

/** For records that do not say where the person clicked. */
const TOP_RIGHT = { x: 1, y: 0 };
const SPOT_PX = 32;
const DRAWN = { visibilityProperty: true };

/** The element that a fingerprint means, followed through changes to the page. */
export class Target {
  /** @type {Element | null} */
  element = null;
  page = document;
  /** Whether the element stays put while the page scrolls. */
  fixed = false;
  /** @type {Element[]} */
  lineage = [];
  /** @type {Element[]} */
  #clippers = [];
  #content = '';

  /**
   * @param {Fingerprint} fingerprint
   * @param {Element | null} [element] When it is known already.
   */
  constructor(fingerprint, element = null) {
    this.fingerprint = fingerprint;
    this.element = element;
  }

  /**
   * Searches again if the element is gone, or if a framework has reused it for other content.
   * @param {Reader} reader
   * @param {(root: Root) => void} watch Told of each root whose changes concern this target.
   */
  refresh(reader, watch) {
    try {
      this.#follow(reader, watch);
    } catch (error) {
      // Other tools write fingerprints too, and the store keeps their unknown keys as sent.
      console.error('remarq could not look for an element.', error);
      this.element = null;
    }
  }

  /** @type {Target['refresh']} */
  #follow(reader, watch) {
    const contentOf = (/** @type {Element} */ element) =>
      JSON.stringify([reader.content(element), reader.surroundings(element).around]);
    const known = this.element && isOnPage(this.element) ? this.element : null;
    // Retyped text would pass for other content.
    if (known && this.#content && isTrying()) return;
    const holding = known && (!this.#content || this.#content === contentOf(known));
    this.element = holding ? known : locate(this.fingerprint, reader, watch, this.page);
    this.#content = this.element ? contentOf(this.element) : '';

    this.lineage = lineage(this.element);
    for (const root of new Set(this.lineage.map(rootOf))) watch(root);
    this.#studyAncestors();
  }

  /**
   * @param {Map<Element, DOMRect>} [clips] The boxes of scrolling ancestors, shared by targets measured together.
   * @returns {{box: DOMRect, pin: Point, clipped: boolean} | null} Null when the element is gone or not drawn. The
   *   box is its mark's, while that has a sure place.
   */
  measure(clips = new Map()) {
    if (!this.element || !isOnPage(this.element) || !this.element.checkVisibility(DRAWN)) return null;
    const box = boxOf(this.element);
    if (!box.width && !box.height) return null;
    const marked = markedBox(this.fingerprint, this.element);
    const { x, y } = this.fingerprint.pin ?? TOP_RIGHT;
    const pin = marked
      ? { x: marked.x + marked.width / 2, y: marked.y }
      : { x: box.x + box.width * clamp(x, 0, 1), y: box.y + box.height * clamp(y, 0, 1) };
    const clipped = this.#clippers.some((clipper) => {
      const clip = clips.get(clipper) ?? boxOf(clipper);
      clips.set(clipper, clip);
      return !holds(clip, pin);
    });
    if (!marked) return { box, pin, clipped };
    const around = new DOMRect(pin.x - SPOT_PX / 2, pin.y - SPOT_PX / 2, SPOT_PX, SPOT_PX);
    return { box: marked.width ? marked : around, pin, clipped };
  }

  #studyAncestors() {
    this.#clippers = [];
    this.fixed = false;
    let escaped = false;
    let absolute = false;
    for (const ancestor of this.lineage) {
      const { overflow, position, display, transform } = getComputedStyle(ancestor);
      if (ancestor.localName === 'iframe') escaped = false;
      // An absolute box passes the clipping of ancestors up to the one that it is positioned in.
      if (absolute && position === 'static' && transform === 'none' && ancestor.localName !== 'iframe') continue;
      absolute = position === 'absolute';
      // The overflow of `html` and `body` belongs to the viewport.
      const clips = overflow !== 'visible' && display !== 'contents' && !ancestor.matches('html, body');
      if (clips && !escaped && (ancestor !== this.element || this.fingerprint.mark)) this.#clippers.push(ancestor);
      escaped ||= position === 'fixed' || ancestor.matches(':modal, :popover-open');
      this.fixed ||= ancestor.ownerDocument === document && (position === 'fixed' || position === 'sticky');
    }
  }
}
