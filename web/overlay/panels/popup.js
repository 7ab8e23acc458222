/** @import { Overlay } from '../app.js' */
/** @import { Target } from '../target.js' */
import { h } from '../../common/dom.js';
import { Reader } from '../fingerprint/reader.js';
import { Highlight } from '../highlight.js';
import { LayoutWatcher } from '../layout-watcher.js';
import { clamp, focusedElement } from '../page-tree.js';
import { isComposing } from './parts.js';

const GAP = 10;
const MARGIN = 8;
const PIN_HEIGHT = 24;
/** A card clears an element up to this tall. On a taller one it sits by the pin. */
const TALL = 220;

/**
 * @typedef {object} PopupOptions
 * @property {string} label
 * @property {Target} [target] Without one, or while it is missing, the popup sits by the toolbar.
 * @property {HTMLElement} [opener]
 * @property {HTMLElement} [pin] Kept at the target's pin, when no marker is there yet.
 * @property {() => boolean} [holdsText] Whether closing would throw away something typed.
 * @property {() => void} [onEscape] By default Escape closes.
 */

/** A floating card that follows its element, stays on screen, and hands focus back when it closes. */
export class Popup {
  #open = new AbortController();
  signal = this.#open.signal;
  #watcher = new LayoutWatcher(this.#place.bind(this), this.#follow.bind(this));
  #resizes = new ResizeObserver(() => this.#place());
  #placed = false;
  #returnFocus;
  #highlight;
  #overlay;
  #options;

  /**
   * @param {Overlay} overlay
   * @param {PopupOptions} options
   */
  constructor(overlay, options) {
    this.#overlay = overlay;
    this.#options = options;
    const { layer } = overlay;
    this.#returnFocus = /** @type {HTMLElement | null} */ (layer.root.activeElement ?? focusedElement());
    this.#highlight = new Highlight(layer);
    this.element = h('section', { class: 'panel popup', role: 'dialog', 'aria-label': options.label, tabindex: -1 });
    layer.element.append(...(options.pin ? [options.pin] : []), this.element);
    options.opener?.setAttribute('aria-expanded', 'true');

    const listening = { capture: true, signal: this.signal };
    layer.element.addEventListener('keydown', (event) => this.#onKey(event), listening);
    addEventListener('pointerdown', () => options.holdsText?.() || this.close(), listening);
    overlay.signal.addEventListener('abort', () => this.#remove(), listening);
    this.#resizes.observe(this.element);
    this.#follow();
  }

  /** Closes, unless there is typed text: then it calls attention to that and answers false. */
  dismiss() {
    if (!this.#options.holdsText?.()) {
      this.close();
      return true;
    }
    this.element.querySelector('textarea')?.focus();
    this.#overlay.layer.announce('Finish or cancel this text first.');
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) {
      this.element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 260);
    }
    return false;
  }

  close() {
    if (this.signal.aborted) return;
    this.#overlay.openPanel.write(null);
    if (this.element.matches(':focus-within')) this.#returnFocus?.focus({ preventScroll: true });
    this.#remove();
  }

  #remove() {
    this.#open.abort();
    this.#watcher.stop();
    this.#resizes.disconnect();
    this.#highlight.remove();
    this.#options.pin?.remove();
    this.#options.opener?.removeAttribute('aria-expanded');
    this.element.remove();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === 'Escape' && !isComposing(event)) {
      // Left alone, the same key would also close the page's dialog.
      event.preventDefault();
      if (this.#options.onEscape) this.#options.onEscape();
      else this.close();
    } else if (event.key === 'Tab') {
      const stops = [...this.element.querySelectorAll('button:enabled, textarea, input')];
      const [from, to] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
      if (event.target !== from) return;
      event.preventDefault();
      /** @type {HTMLElement} */ (to).focus();
    }
  }

  #follow() {
    this.#options.target?.refresh(new Reader(this.#overlay.options), (root) => this.#watcher.include(root));
    this.#place();
  }

  #place() {
    const { target, pin } = this.#options;
    const spot = target?.measure();
    this.#highlight.show(spot && !spot.clipped ? spot.box : null);
    if (pin) {
      pin.hidden = !spot || spot.clipped;
      if (spot) pin.style.translate = `${spot.pin.x}px ${spot.pin.y}px`;
    }

    if (spot) {
      const { top, bottom } = spot.box.height <= TALL ? spot.box : new DOMRect(0, spot.pin.y);
      this.#moveBeside(spot.pin.x - 2 * GAP, Math.min(top, spot.pin.y - PIN_HEIGHT), bottom);
      this.#placed = true;
    } else if (!this.#placed) {
      // Once placed it stays: a hover menu closes as the pointer comes over, and the card must not run from it.
      const { left, right, top, bottom } = this.#overlay.toolbar.dock.getBoundingClientRect();
      const alignsLeft = this.#overlay.options.position.endsWith('left');
      this.#moveBeside(alignsLeft ? left : right - this.element.offsetWidth, top, bottom);
    }
  }

  /**
   * Goes below a band of the screen, or above it when only that fits.
   * @param {number} left
   * @param {number} top
   * @param {number} bottom
   */
  #moveBeside(left, top, bottom) {
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const lowest = innerHeight - height - MARGIN;
    const above = top - GAP - height;
    const x = clamp(left, MARGIN, document.documentElement.clientWidth - width - MARGIN);
    const y = clamp(bottom + GAP > lowest && above >= MARGIN ? above : bottom + GAP, MARGIN, lowest);
    this.element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}
