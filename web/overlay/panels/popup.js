/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Toolbar } from '../shell/toolbar.js' */
/** @import { Target } from '../track/target.js' */
import { isComposing } from '../../common/ui/controls.js';
import { askToDiscard } from '../../common/ui/discard.js';
import { h } from '../../common/ui/dom.js';
import { Reader } from '../fingerprint/reader.js';
import { clamp } from '../shell/boxes.js';
import { focusedElement } from '../shell/page-tree.js';
import { Highlight } from '../track/highlight.js';
import { LayoutWatcher } from '../track/layout-watcher.js';

const GAP = 10;
const MARGIN = 8;
const PIN_HEIGHT = 24;
const PIN_WIDTH = 40;
/** A card clears an element up to this tall. On a taller one it sits by the pin. */
const TALL = 220;
const TALLEST = 640;
/** By the toolbar, it leaves the top of the page free, where the control that brings its element back may be. */
const TALLEST_DOCKED = 540;
const SHORTEST = 260;

/**
 * @typedef {object} PopupContent
 * @property {string} label
 * @property {Target[]} [targets] It sits by the first. Without one, or while that is missing, it sits by the toolbar.
 * @property {HTMLElement} [opener]
 * @property {HTMLElement} [pin] Kept at the target's pin, when no marker is there yet.
 * @property {() => boolean} [holdsText] Whether closing would throw away something typed.
 * @property {boolean} [allowsPage] Whether the page can be used, by pointer and by Tab, while it stays open.
 * @property {() => void} [onEscape] By default Escape leaves.
 * @property {() => void} [onPlace]
 * @property {() => void} [onClose] Not called when the whole overlay goes away.
 */

/** @typedef {(content: PopupContent) => Popup} OpenPopup */

/**
 * A band of the screen to keep clear, and how far its content reaches to the left and right.
 * @typedef {{left: number, top: number, bottom: number, sides?: [number, number]}} Anchor
 */

/** A floating card that follows its element, stays on screen, and hands focus back when it closes. */
export class Popup {
  #open = new AbortController();
  signal = this.#open.signal;
  #watcher = new LayoutWatcher(this.#place.bind(this), this.follow.bind(this));
  #resizes = new ResizeObserver(() => this.#place());
  /** @type {Anchor | null} */
  #anchor = null;
  /** @type {Highlight[]} */
  #highlights = [];
  #returnFocus;
  #parts;
  #content;

  /**
   * @param {object} parts
   * @param {Layer} parts.layer
   * @param {Toolbar} parts.toolbar
   * @param {Options} parts.options
   * @param {AbortSignal} parts.signal
   * @param {() => void} parts.forget Keeps it from opening again after a reload.
   * @param {PopupContent} content
   */
  constructor(parts, content) {
    this.#parts = parts;
    this.#content = content;
    const { layer, signal } = parts;
    this.#returnFocus = /** @type {HTMLElement | null} */ (layer.root.activeElement ?? focusedElement());
    this.element = h('div', { class: 'panel popup', role: 'dialog', 'aria-label': content.label, tabindex: -1 });
    layer.element.append(...(content.pin ? [content.pin] : []), this.element);
    content.opener?.setAttribute('aria-expanded', 'true');

    const listening = { capture: true, signal: this.signal };
    layer.element.addEventListener('keydown', (event) => this.#onKey(event), listening);
    const stays = (/** @type {PointerEvent} */ event) => event.shiftKey || content.allowsPage || content.holdsText?.();
    addEventListener('pointerdown', (event) => stays(event) || this.close(), listening);
    // A phone's keyboard covers part of the page without resizing it.
    for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, () => this.#place(), listening);
    signal.addEventListener('abort', () => this.#remove(), listening);
    this.#resizes.observe(this.element);
    this.follow();
  }

  /** Closes, unless there is typed text: then it calls attention to that and answers false. */
  dismiss() {
    if (this.objects()) return false;
    this.close();
    return true;
  }

  /** Whether there is typed text, to which it then calls attention. */
  objects() {
    if (!this.#content.holdsText?.()) return false;
    this.element.querySelector('textarea')?.focus();
    this.#parts.layer.announce('Finish or cancel this text first.');
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) {
      this.element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 260);
    }
    return true;
  }

  /** Closes at the person's wish, after a question if there is typed text. */
  leave() {
    if (this.#content.holdsText?.()) askToDiscard(this.element, () => this.close());
    else this.close();
  }

  close() {
    if (this.signal.aborted) return;
    this.#parts.forget();
    if (this.element.matches(':focus-within')) this.#returnFocus?.focus({ preventScroll: true });
    this.#remove();
    this.#content.onClose?.();
  }

  #remove() {
    this.#open.abort();
    this.#watcher.stop();
    this.#resizes.disconnect();
    for (const highlight of this.#highlights) highlight.remove();
    this.#content.pin?.remove();
    this.#content.opener?.removeAttribute('aria-expanded');
    this.element.remove();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.element.hidden) return;
    if (event.key === 'Escape' && !isComposing(event)) {
      // Left alone, the same key would also close the page's dialog.
      event.preventDefault();
      if (this.#content.onEscape) this.#content.onEscape();
      else this.leave();
    } else if (event.key === 'Tab') {
      const controls = this.element.querySelectorAll(
        'button:enabled, textarea, input, select, summary, a[href], [tabindex]',
      );
      const stops = [...controls].filter((control) => control.checkVisibility());
      const [from, to] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
      const wraps = event.target === from && !this.#content.allowsPage;
      if (!wraps && event.target !== this.element) return;
      event.preventDefault();
      /** @type {HTMLElement} */ (to).focus();
    }
  }

  follow() {
    const reader = new Reader(this.#parts.options);
    for (const target of this.#content.targets ?? []) target.refresh(reader, (root) => this.#watcher.include(root));
    this.#place();
  }

  #place() {
    const { targets = [], pin, onPlace } = this.#content;
    const spots = targets.map((target) => target.measure());
    while (this.#highlights.length < spots.length) this.#highlights.push(new Highlight(this.#parts.layer));
    for (const [index, highlight] of this.#highlights.entries()) {
      const found = spots[index];
      highlight.show(found && !found.clipped ? found.box : null);
    }
    onPlace?.();

    const [spot] = spots;
    if (pin) {
      pin.hidden = !spot || spot.clipped;
      if (spot) pin.style.translate = `${spot.pin.x}px ${spot.pin.y}px`;
    }

    if (spot) {
      // What is measured between a pair stays in view.
      const boxes = spots.length === 2 ? spots.flatMap((own) => own?.box ?? []) : [];
      const [high, low] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
      const own = spot.box.height <= TALL ? spot.box : new DOMRect(0, spot.pin.y);
      const { top, bottom } = boxes.length === 2 && low - high <= TALL ? { top: high, bottom: low + GAP } : own;
      const above = top - PIN_HEIGHT;
      const side = Math.max(spot.box.right, spot.pin.x + PIN_WIDTH);
      this.#anchor = { left: spot.pin.x - 2 * GAP, top: above, bottom, sides: [spot.box.left, side] };
    }
    // The last anchor stays: a hover menu closes as the pointer comes over, and the card must not run from it.
    this.#moveBeside(this.#anchor ?? this.#toolbarAnchor());
  }

  /** @returns {Anchor} */
  #toolbarAnchor() {
    const { dock, corner } = this.#parts.toolbar;
    const { left, right, top, bottom } = dock.getBoundingClientRect();
    return { left: corner.endsWith('left') ? left : right - this.element.getBoundingClientRect().width, top, bottom };
  }

  /**
   * Goes below the anchor, else above it, else to one side. On a phone it gets shorter, to leave its element in view.
   * @param {Anchor} anchor
   */
  #moveBeside({ left, top, bottom, sides }) {
    const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
    // It keeps its size on screen while the page is pinched.
    const shrink = 1 / Math.max(1, visualViewport?.scale ?? 1);
    const [offsetWidth, offsetHeight] = [this.element.offsetWidth * shrink, this.element.offsetHeight * shrink];
    const { scrollHeight = 0, clientHeight = 0 } = this.element.querySelector('.scroller') ?? {};
    const [leastX, mostX] = [offsetLeft + MARGIN, offsetLeft + width - offsetWidth - MARGIN];
    const [leastY, floor] = [offsetTop + MARGIN, offsetTop + height - MARGIN];
    const beside = (sides ? [sides[1] + GAP, sides[0] - GAP - offsetWidth] : []).find(
      (at) => at >= leastX && at <= mostX,
    );

    const room = Math.max(floor - bottom, top - leastY) - GAP;
    const tallest = Math.floor(
      Math.min(
        (sides ? TALLEST : TALLEST_DOCKED) * shrink,
        floor - leastY,
        beside === undefined && room >= SHORTEST * shrink ? room : Infinity,
      ),
    );
    const tall = Math.min(offsetHeight + (scrollHeight - clientHeight) * shrink, tallest);
    const y = [bottom + GAP, top - GAP - tall].find((at) => at >= leastY && at <= floor - tall);
    const x = y === undefined ? (beside ?? left) : left;
    const place = [clamp(x, leastX, mostX), clamp(y ?? top, leastY, floor - tall)];
    Object.assign(this.element.style, { maxHeight: `${tallest / shrink}px`, transformOrigin: '0 0' });
    this.element.style.scale = shrink < 1 ? String(shrink) : '';
    this.element.style.translate = place.map((length) => `${Math.round(length)}px`).join(' ');
  }
}
