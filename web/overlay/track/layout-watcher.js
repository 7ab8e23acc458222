/** @import { Root } from '../shell/page-tree.js' */

const MOVING_EVENTS = ['scroll', 'transitionend', 'animationend', 'toggle', 'pointerover'];
const CHANGE_THROTTLE_MS = 120;
/** The most that a page which never stops changing gives to `onChange`. */
const TIME_SHARE = 0.1;

/** Reports when elements may have moved or changed. It only reacts to events, so a still page costs nothing. */
export class LayoutWatcher {
  /** @type {WeakSet<Root>} */
  #roots = new WeakSet();
  #stop = new AbortController();
  #mutations = new MutationObserver(() => this.#changed());
  #resizes = new ResizeObserver(() => this.#moved());
  #frame = 0;
  #timer = 0;
  #pause = CHANGE_THROTTLE_MS;
  #onMove;
  #onChange;

  /**
   * @param {() => void} onMove At most once a frame.
   * @param {() => void} [onChange] After the DOM changed, at most a few times a second.
   */
  constructor(onMove, onChange) {
    this.#onMove = onMove;
    this.#onChange = onChange;
    addEventListener('resize', () => this.#changed(), { signal: this.#stop.signal });
    this.#resizes.observe(document.documentElement);
    this.include(document);
  }

  /**
   * Scrolls and mutations do not leave a shadow root or a frame, so each is watched by itself.
   * @param {Root} root
   */
  include(root) {
    if (this.#roots.has(root)) return;
    this.#roots.add(root);
    const options = { capture: true, passive: true, signal: this.#stop.signal };
    for (const type of MOVING_EVENTS) root.addEventListener(type, () => this.#moved(), options);
    root.addEventListener('load', () => this.#changed(), options);
    this.#mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  stop() {
    this.#stop.abort();
    this.#mutations.disconnect();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
  }

  #moved() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#onMove();
    });
  }

  #changed() {
    this.#moved();
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      const start = performance.now();
      this.#onChange?.();
      this.#pause = Math.max(CHANGE_THROTTLE_MS, (performance.now() - start) / TIME_SHARE);
    }, this.#pause);
  }
}
