/** @import { Options } from './options.js' */
import { h, stylesheet } from '../../common/ui/dom.js';
import { tokens } from '../../common/ui/tokens.js';
import { focusedElement, HOST_TAG, lineage } from './page-tree.js';
import { shield } from './shield.js';

/** Outside a modal dialog the overlay is inert, and a click outside a popover closes that popover. */
const CONTAINERS = 'dialog:modal, :popover-open:not([popover=manual], [popover=hint])';

// An important rule on :host outranks anything the page says about the element.
const styles = stylesheet(`
:host { all: initial !important; display: contents !important; direction: ltr !important; }
:host::before, :host::after { display: none !important; }
.remarq::backdrop { display: none; }
.remarq { position: absolute; inset: 0 auto auto 0; width: 0; height: 0; padding: 0; border: 0; overflow: visible;
  background: none; }
.gauge { position: fixed; top: 0; left: 0; width: 100px; height: 0; }
@media print { .remarq { display: none; } }
`);

/** The overlay's place in the document: a shadow root that is always drawn on top, and always usable. */
export class Layer {
  #host = document.createElement(HOST_TAG);
  #announcer = h('div', { class: 'unseen', role: 'status' });
  #removals = new MutationObserver(() => this.#host.isConnected || this.#settle());
  root = this.#host.attachShadow({ mode: 'open' });
  element = h('div', { class: 'remarq', popover: 'manual', lang: 'en' }, this.#announcer);
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    this.adopt(tokens, styles);
    this.root.append(this.element);
    shield(this.#host, signal);
    this.#undoZoom();
    // Toggles inside shadow roots do not reach the window, but the focus that a dialog takes does.
    addEventListener('focusin', () => this.#settle(), { capture: true, signal });
    addEventListener('toggle', () => this.#settle(true), { capture: true, signal });
    signal.addEventListener('abort', () => {
      this.#removals.disconnect();
      this.#host.remove();
    });
    this.#settle();
  }

  /** The page's modal dialog, while one is open. */
  get modal() {
    return this.#host.closest('dialog:modal');
  }

  /** @param {CSSStyleSheet[]} sheets */
  adopt(...sheets) {
    this.root.adoptedStyleSheets = [...new Set([...this.root.adoptedStyleSheets, ...sheets])];
  }

  /** @param {Options['theme']} theme */
  setTheme(theme) {
    this.element.dataset.theme = theme;
  }

  /** @param {string} text For screen readers. */
  announce(text) {
    this.#announcer.textContent = text;
  }

  /** The top layer escapes the page's transforms, but not its `zoom`. No event tells of that, but sizes on screen do. */
  #undoZoom() {
    if (!this.element.currentCSSZoom || !('devicePixelContentBoxSize' in ResizeObserverEntry.prototype)) return;
    const gauge = this.root.appendChild(h('div', { class: 'gauge' }));
    const resizes = new ResizeObserver(() => {
      this.element.style.zoom = String(1 / gauge.currentCSSZoom);
    });
    resizes.observe(gauge, { box: 'device-pixel-content-box' });
    this.#signal.addEventListener('abort', () => resizes.disconnect());
  }

  /** @param {boolean} [raise] Whether something else may have been put on top. */
  #settle(raise = false) {
    if (this.#signal.aborted) return;
    const container = topContainer();
    const moves = this.#host.parentNode !== container;
    if (!moves && !raise) return;

    const focused = /** @type {HTMLElement | null} */ (this.root.activeElement);
    if (moves) this.#moveInto(container);
    this.element.togglePopover(false);
    this.element.showPopover();
    focused?.focus({ preventScroll: true });
  }

  /** @param {Element} container */
  #moveInto(container) {
    this.#removals.disconnect();
    if (container === document.documentElement) {
      container.append(this.#host);
      this.#removals.observe(container, { childList: true });
    } else {
      insertWithoutShifting(this.#host, container);
      for (const root of [document, container.getRootNode()]) {
        this.#removals.observe(root, { childList: true, subtree: true });
      }
      const closing = container.localName === 'dialog' ? 'close' : 'toggle';
      container.addEventListener(closing, () => this.#settle(), { once: true, signal: this.#signal });
    }
  }
}

function topContainer() {
  const aroundFocus = lineage(focusedElement()).find(
    (element) => element.ownerDocument === document && element.matches(CONTAINERS),
  );
  const open = [...(aroundFocus ?? document).querySelectorAll(CONTAINERS)];
  return open.at(-1) ?? aroundFocus ?? document.documentElement;
}

/**
 * A new child can change what `:last-child` and its kin match, so this takes the first place where nothing moves.
 * @param {Element} host
 * @param {Element} container
 */
function insertWithoutShifting(host, container) {
  host.remove();
  const children = [...container.children];
  const layout = () => JSON.stringify([container, ...children].map((element) => element.getBoundingClientRect()));
  const undisturbed = layout();
  for (const next of [null, children[0], children.at(-1)]) {
    container.insertBefore(host, next ?? null);
    if (layout() === undisturbed) return;
  }
}
