/** @import { Mark, Point } from '../../common/wire/fingerprint.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
import { captionOf } from '../../common/review/caption.js';
import { Reader } from '../fingerprint/reader.js';
import { AreaDrag, markAlong } from '../marks/area.js';
import { drawerOf } from '../runtime/drawer.js';
import { boxOf, centreOf, toPageBox } from '../shell/boxes.js';
import { allRoots, allWindows, focusedElement, innerRoot, isOnPage, parentOf } from '../shell/page-tree.js';
import { drawnChildren } from '../shell/relatives.js';
import { Highlight } from '../track/highlight.js';
import { LayoutWatcher } from '../track/layout-watcher.js';
import { elementUnder } from './hit.js';
import { isOnText, selectBetween } from './selection.js';
import { SpacingBands } from './spacing.js';

/** Their default action would follow a link, move focus or open a menu. */
const CANCELLED = ['mousedown', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
/** Their default action is scrolling, which stays. */
const HIDDEN = ['pointerdown', 'touchstart', 'touchend'];
/** How long after the release its click may still arrive. A disabled control sends none. */
const CLICK_WAIT_MS = 350;
const DRAG_START_PX = 6;

/** @typedef {{element: Element, point: Point, mark?: Mark}} Picked With a mark, the element is its container. */

/**
 * @typedef {object} PickerTask
 * @property {(picked: Picked) => void} onPick
 * @property {() => boolean} showsSpacing
 * @property {(event: KeyboardEvent) => boolean} [onKey] Answers whether it took the key.
 * @property {() => void} [onEscape]
 * @property {boolean} [offersArea] A drag that does not begin on text marks an area.
 * @property {boolean} [withShift] Picks any number of elements, only while Shift is held, and leaves the keys alone.
 * @property {(element: Element | null) => void} [onHover]
 */

/**
 * Choosing an element. Nothing covers the page, so hovering and scrolling work as usual; only presses are kept from it.
 */
export class Picker {
  /** @type {Element | null} */
  #current = null;
  /** @type {Element | null} What the pointer is over. The arrow keys can move `#current` away from it. */
  #hovered = null;
  /** @type {Element[]} The way back down after ArrowUp. */
  #descent = [];
  #choosing = new AbortController();
  #guarding = new AbortController();
  #watcher = new LayoutWatcher(this.draw.bind(this), this.#listen.bind(this));
  /** @type {WeakSet<Document>} */
  #documents = new WeakSet();
  /** @type {(Point & {isOnText: boolean}) | null} Where a mouse press began, which may become a drag. */
  #pressed = null;
  #area;
  #highlight;
  #bands;
  #layer;
  #options;
  #task;

  /**
   * @param {Layer} layer
   * @param {Options} options
   * @param {PickerTask} task
   */
  constructor(layer, options, task) {
    this.#layer = layer;
    this.#options = options;
    this.#task = task;
    this.#highlight = new Highlight(layer);
    this.#bands = new SpacingBands(layer);
    this.#area = new AreaDrag(layer);

    const { signal } = this.#choosing;
    layer.element.addEventListener('keydown', (event) => this.#onKey(event), { signal });
    layer.element.addEventListener('keyup', (event) => this.#applies(event) || this.#choose(null), { signal });
    this.#highlight.outline.addEventListener('pointerup', (event) => this.#pick({ x: event.x, y: event.y }));
    this.#listen();
  }

  cancel() {
    this.#guarding.abort();
    this.#stop();
  }

  #stop() {
    this.#choosing.abort();
    this.#watcher.stop();
    this.#highlight.remove();
    this.#bands.remove();
    this.#area.remove();
  }

  #listen() {
    for (const root of allRoots()) this.#watcher.include(root);
    for (const view of allWindows()) {
      if (this.#documents.has(view.document)) continue;
      this.#documents.add(view.document);

      const choosing = { capture: true, signal: this.#choosing.signal };
      view.addEventListener('pointerover', (event) => this.#hover(event), choosing);
      view.addEventListener('pointermove', (event) => this.#onMove(event, view), choosing);
      view.addEventListener('pointerdown', (event) => this.#onPress(event, view), choosing);
      view.addEventListener('pointerup', (event) => this.#onRelease(event, view), choosing);
      view.addEventListener('keydown', (event) => this.#onKey(event), choosing);
      const guarding = { capture: true, signal: this.#guarding.signal };
      for (const type of [...CANCELLED, ...HIDDEN])
        view.addEventListener(type, (event) => this.#guard(event), guarding);
    }
  }

  /** @param {Event} event */
  #applies(event) {
    return !this.#task.withShift || /** @type {MouseEvent} */ (event).shiftKey;
  }

  /** @param {Event} event */
  #guard(event) {
    if (!this.#applies(event)) return;
    event.stopImmediatePropagation();
    if (CANCELLED.includes(event.type)) event.preventDefault();
    if (event.type === 'click' && this.#choosing.signal.aborted) this.#guarding.abort();
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const element = this.#applies(event) ? elementUnder(event) : null;
    if (element === this.#hovered && this.#current) return;
    this.#hovered = element;
    this.#descent = [];
    this.#choose(element);
  }

  /**
   * @param {PointerEvent} event
   * @param {Window} view
   */
  #onPress({ pointerType, button, clientX: x, clientY: y }, view) {
    const mayDrag = pointerType === 'mouse' && button === 0 && !this.#task.withShift;
    this.#pressed = mayDrag ? { x, y, isOnText: !this.#task.offersArea || isOnText(view.document, { x, y }) } : null;
  }

  /**
   * @param {PointerEvent} event
   * @param {Window} view
   */
  #onMove(event, view) {
    if (!this.#dragArea(event, view) && !this.#dragText(event, view)) this.#hover(event);
  }

  /**
   * @param {PointerEvent} event
   * @param {Window} view
   * @returns {Point[] | null} Its corners in the top window, if an area is being dragged out.
   */
  #dragArea({ clientX: x, clientY: y, buttons, type, pointerId }, view) {
    const from = buttons || type === 'pointerup' ? this.#pressed : null;
    const ends = from && !from.isOnText ? [from, { x, y }] : [];
    const corners = ends.map((end) => toPageBox(new DOMRect(end.x, end.y), view.document));
    if (!this.#area.show(corners)) return null;
    // The drag goes on over the toolbar and over frames.
    if (buttons) view.document.documentElement.setPointerCapture(pointerId);
    this.#choose(null);
    return corners;
  }

  /**
   * @param {PointerEvent} event
   * @param {Window} view
   * @returns {boolean} Whether text is being selected.
   */
  #dragText({ clientX: x, clientY: y, buttons, type }, view) {
    const from = buttons || type === 'pointerup' ? this.#pressed : null;
    const holder =
      from?.isOnText &&
      Math.hypot(x - from.x, y - from.y) > DRAG_START_PX &&
      selectBetween(view.document, from, { x, y });
    if (holder) this.#choose(holder);
    return Boolean(holder);
  }

  /**
   * Picks on release and not on click, because a disabled control gets pointer events only.
   * @param {PointerEvent} event
   * @param {Window} view
   */
  #onRelease(event, view) {
    if (!this.#applies(event)) return;
    event.stopImmediatePropagation();
    if (event.button !== 0) return;
    const corners = this.#dragArea(event, view);
    if (corners) return this.#hand(() => markAlong(corners));
    if (!this.#dragText(event, view)) this.#hover(event);
    this.#pick(toPageBox(new DOMRect(event.clientX, event.clientY), view.document));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.#task.withShift) return;
    if (event.key === 'Escape') this.#task.onEscape?.();
    else if (event.key === 'Enter') this.#pickByKey();
    else if (event.key.startsWith('Arrow')) this.#walk(event.key);
    else if (!this.#task.onKey?.(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #pickByKey() {
    this.#current ??= this.#startingPoint();
    this.#pick(centreOf(boxOf(this.#current)));
  }

  /** @param {string} key */
  #walk(key) {
    const next = this.#current ? this.#neighbour(this.#current, key) : this.#startingPoint();
    if (!next) return;
    if (!this.#hovered) next.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.#choose(next);
    const { name, words } = this.#caption(next);
    this.#layer.announce(words ? `${name}: ${words}` : name);
  }

  /**
   * @param {Element} element
   * @param {string} key
   */
  #neighbour(element, key) {
    if (key === 'ArrowDown') return this.#descent.pop() ?? drawnChildren(element)[0];
    const parent = element === document.body ? null : parentOf(element);
    if (!parent) return null;
    if (key === 'ArrowUp') {
      this.#descent.push(element);
      return parent;
    }
    this.#descent = [];
    const siblings = drawnChildren(parent);
    return siblings[siblings.indexOf(element) + (key === 'ArrowLeft' ? -1 : 1)];
  }

  #startingPoint() {
    const { root, modal } = this.#layer;
    const focused = root.activeElement ? null : focusedElement();
    return (focused === document.body ? null : focused) ?? modal ?? document.body;
  }

  /** @param {Element | null} element */
  #choose(element) {
    this.#current = element;
    this.#task.onHover?.(element);
    // A foreign frame would keep the click to itself, so the outline takes it instead.
    const isForeign = Boolean(element?.matches('iframe, embed, object') && !innerRoot(element));
    this.#highlight.outline.classList.toggle('solid', isForeign);
    this.draw();
  }

  draw() {
    const element = this.#current && isOnPage(this.#current) ? this.#current : null;
    if (element) this.#highlight.show(boxOf(element), this.#caption(element));
    else this.#highlight.show(null);
    this.#bands.show(this.#task.showsSpacing() ? element : null);
  }

  /** @param {Element} element */
  #caption(element) {
    const reader = new Reader(this.#options);
    return captionOf({
      tagName: element.localName,
      id: reader.anchors(element).id,
      role: element.getAttribute('role'),
      ...reader.content(element),
      drawnBy: drawerOf(element),
      sourceLocation: element.getAttribute('data-remarq-source'),
    });
  }

  /** @param {Point} point */
  #pick(point) {
    const element = this.#current;
    if (element) this.#hand(() => ({ element, point }));
  }

  /** @param {() => Picked} read */
  #hand(read) {
    if (!this.#task.withShift) {
      setTimeout(() => this.#guarding.abort(), CLICK_WAIT_MS);
      this.#stop();
    }
    try {
      this.#task.onPick(read());
    } catch (error) {
      console.error('remarq could not read that element.', error);
    }
  }
}
