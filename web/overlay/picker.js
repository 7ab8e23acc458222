/** @import { Point } from '../common/types.js' */
/** @import { Overlay } from './app.js' */
import { Reader } from './fingerprint/reader.js';
import { captionOf, Highlight } from './highlight.js';
import { LayoutWatcher } from './layout-watcher.js';
import {
  allRoots,
  allWindows,
  boxOf,
  childrenOf,
  focusedElement,
  holds,
  innerRoot,
  isOnPage,
  parentOf,
  toPageBox,
} from './page-tree.js';

/** Their default action would follow a link, move focus or open a menu. */
const CANCELLED = ['mousedown', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
/** Their default action is scrolling, which stays. */
const HIDDEN = ['pointerdown', 'touchstart', 'touchend'];
/** How long after the release its click may still arrive. A disabled control sends none. */
const CLICK_WAIT_MS = 350;
const ICON_SIZE = 48;

/**
 * One round of choosing an element. Nothing covers the page, so hovering and scrolling work as usual; only presses are
 * kept from it.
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
  #watcher = new LayoutWatcher(this.#draw.bind(this), this.#listen.bind(this));
  /** @type {WeakSet<Document>} */
  #documents = new WeakSet();
  #highlight;
  #overlay;
  #onEnd;

  /**
   * @param {Overlay} overlay
   * @param {(pick: {element: Element, point: Point} | null) => void} onEnd Gets null when nothing was picked.
   */
  constructor(overlay, onEnd) {
    this.#overlay = overlay;
    this.#onEnd = onEnd;
    this.#highlight = new Highlight(overlay.layer);

    const { signal } = this.#choosing;
    overlay.layer.element.addEventListener('keydown', (event) => this.#onKey(event), { signal });
    this.#highlight.outline.addEventListener('pointerup', (event) => this.#pick({ x: event.x, y: event.y }));
    this.#listen();
  }

  cancel() {
    this.#guarding.abort();
    this.#stop();
    this.#onEnd(null);
  }

  #stop() {
    this.#choosing.abort();
    this.#watcher.stop();
    this.#highlight.remove();
  }

  #listen() {
    for (const root of allRoots()) this.#watcher.include(root);
    for (const view of allWindows()) {
      if (this.#documents.has(view.document)) continue;
      this.#documents.add(view.document);

      const choosing = { capture: true, signal: this.#choosing.signal };
      view.addEventListener('pointerover', (event) => this.#hover(event), choosing);
      view.addEventListener('pointermove', (event) => this.#hover(event), choosing);
      view.addEventListener('pointerup', (event) => this.#onRelease(event, view), choosing);
      view.addEventListener('keydown', (event) => this.#onKey(event), choosing);
      const guarding = { capture: true, signal: this.#guarding.signal };
      for (const type of [...CANCELLED, ...HIDDEN])
        view.addEventListener(type, (event) => this.#guard(event), guarding);
    }
  }

  /** @param {Event} event */
  #guard(event) {
    event.stopImmediatePropagation();
    if (CANCELLED.includes(event.type)) event.preventDefault();
    if (event.type === 'click' && this.#choosing.signal.aborted) this.#guarding.abort();
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const element = elementUnder(event);
    if (element === this.#hovered) return;
    this.#hovered = element;
    this.#descent = [];
    this.#choose(element);
  }

  /**
   * Picks on release and not on click, because a disabled control gets pointer events only.
   * @param {PointerEvent} event
   * @param {Window} view
   */
  #onRelease(event, view) {
    event.stopImmediatePropagation();
    if (event.button !== 0) return;
    this.#hover(event);
    this.#pick(toPageBox(new DOMRect(event.clientX, event.clientY), view.document));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === 'Escape') this.cancel();
    else if (event.key === 'Enter') this.#pickByKey();
    else if (event.key.startsWith('Arrow')) this.#walk(event.key);
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #pickByKey() {
    this.#current ??= this.#startingPoint();
    const { x, y, width, height } = boxOf(this.#current);
    this.#pick({ x: x + width / 2, y: y + height / 2 });
  }

  /** @param {string} key */
  #walk(key) {
    const next = this.#current ? this.#neighbour(this.#current, key) : this.#startingPoint();
    if (!next) return;
    if (!this.#hovered) next.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.#choose(next);
    this.#overlay.layer.announce(this.#caption(next).name);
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
    const { root, modal } = this.#overlay.layer;
    return (root.activeElement ? null : focusedElement()) ?? modal ?? document.body;
  }

  /** @param {Element} element */
  #choose(element) {
    this.#current = element;
    // A foreign frame would keep the click to itself, so the outline takes it instead.
    this.#highlight.outline.classList.toggle('solid', element.matches('iframe, embed, object') && !innerRoot(element));
    this.#draw();
  }

  #draw() {
    if (this.#current && isOnPage(this.#current))
      this.#highlight.show(boxOf(this.#current), this.#caption(this.#current));
    else this.#highlight.show(null);
  }

  /** @param {Element} element */
  #caption(element) {
    const reader = new Reader(this.#overlay.options);
    return captionOf({
      tagName: element.localName,
      id: reader.anchors(element).id,
      stableClasses: reader.classes(element),
      sourceLocation: element.getAttribute('data-remarq-source'),
    });
  }

  /** @param {Point} point */
  #pick(point) {
    if (!this.#current) return;
    setTimeout(() => this.#guarding.abort(), CLICK_WAIT_MS);
    this.#stop();
    this.#onEnd({ element: this.#current, point });
  }
}

/** @param {Element} element */
function drawnChildren(element) {
  return childrenOf(element).flatMap(
    /** @returns {Element[]} */ (child) => (child.getClientRects().length ? [child] : drawnChildren(child)),
  );
}

/** @param {PointerEvent} event */
function elementUnder(event) {
  const hit = /** @type {Element} */ (event.composedPath().find((node) => 'localName' in node));
  // A person who points at an icon means the icon, not one of its strokes.
  const drawing = hit.closest('svg');
  if (drawing && Math.max(drawing.clientWidth, drawing.clientHeight) <= ICON_SIZE) return drawing;
  // Disabled controls often have `pointer-events: none`, which hands the event to whatever is behind them.
  const disabled = [...hit.querySelectorAll(':disabled, [aria-disabled=true]')];
  return disabled.findLast((control) => holds(control.getBoundingClientRect(), event)) ?? hit;
}
