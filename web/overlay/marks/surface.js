/** @import { Point } from '../../common/wire/fingerprint.js' */
/** @import { Layer } from '../shell/layer.js' */
import { h, stylesheet } from '../../common/ui/dom.js';
import { clamp } from '../shell/boxes.js';

const [STEP_PX, LONG_STEP_PX] = [10, 50];
/** A tap's click follows its release, and must not reach the page. */
const CLICK_WAIT_MS = 350;
/** @type {Record<string, number[] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const styles = stylesheet(`
.surface { position: fixed; z-index: 1; inset: 0; outline: 0; cursor: crosshair; pointer-events: auto; touch-action: none;
  user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
.surface.for-points { touch-action: manipulation; }
.crosshair { position: absolute; top: -11px; left: -11px; width: 22px; height: 22px; border-radius: 50%;
  background: radial-gradient(circle, var(--accent) 2px, #fff 2.5px 3px, transparent 3.5px);
  box-shadow: 0 0 0 2px var(--accent), 0 0 0 3.5px #fff; pointer-events: none; }
`);

/**
 * @typedef {object} SurfaceTask
 * @property {string} label
 * @property {boolean} [isForPoints] A press is all that it takes, so a finger may still scroll.
 * @property {Point} [start] Of the crosshair.
 * @property {(path: Point[]) => void} [onTrace] While a path grows. It is empty when one is given up.
 * @property {(path: Point[]) => void} onPath
 * @property {() => void} onEscape
 * @property {(event: KeyboardEvent) => boolean} onKey For other keys. Answers whether it took one.
 */

/** A sheet over the window on which paths are traced: by a mouse, by a finger, or with a crosshair that keys move. */
export class Surface {
  /** @type {Point[]} */
  #path = [];
  /** @type {number | null} */
  #pointer = null;
  #wasTouched = false;
  #crosshair = h('div', { class: 'crosshair', hidden: true });
  #open = new AbortController();
  #element;
  #at;
  #task;

  /**
   * @param {Layer} layer
   * @param {SurfaceTask} task
   */
  constructor(layer, task) {
    this.#task = task;
    this.#at = task.start ?? { x: innerWidth / 2, y: innerHeight / 2 };
    const kind = task.isForPoints ? 'surface for-points' : 'surface';
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    const element = h('div', { class: kind, role: 'application', 'aria-label': task.label, tabindex: 0, onmousedown });
    element.append(this.#crosshair);
    this.#element = element;

    const { signal } = this.#open;
    element.addEventListener('pointerdown', (event) => this.#onPress(event), { signal });
    element.addEventListener('pointermove', (event) => this.#owns(event) && this.#extend(event), { signal });
    element.addEventListener('pointerup', (event) => this.#owns(event) && this.#finish(event), { signal });
    element.addEventListener('pointercancel', () => this.#giveUp(), { signal });
    layer.element.addEventListener('keydown', (event) => this.#onKey(event), { signal });
    layer.adopt(styles);
    layer.element.prepend(element);
    this.focus();
  }

  focus() {
    this.#element.focus({ preventScroll: true });
  }

  remove() {
    this.#open.abort();
    this.#crosshair.remove();
    if (!this.#wasTouched) return this.#element.remove();
    this.#element.addEventListener('click', () => this.#element.remove());
    setTimeout(() => this.#element.remove(), CLICK_WAIT_MS);
  }

  /** @param {PointerEvent} event */
  #owns({ pointerId }) {
    return pointerId === this.#pointer;
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#pointer = event.pointerId;
    this.#wasTouched = event.pointerType !== 'mouse';
    this.#element.setPointerCapture(event.pointerId);
    this.#crosshair.hidden = true;
    this.#path = [];
    this.#extend(event);
    this.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const way = WAYS[event.key];
    if (event.key === 'Escape') {
      if (this.#path.length) this.#giveUp();
      else this.#task.onEscape();
    } else if (way) {
      const step = event.shiftKey ? LONG_STEP_PX : STEP_PX;
      this.focus();
      this.#moveTo({ x: this.#at.x + way[0] * step, y: this.#at.y + way[1] * step });
      if (this.#path.length) this.#extend(this.#at);
    } else if (event.target === this.#element && ['Enter', ' '].includes(event.key)) {
      if (!event.repeat) this.#pressByKey();
    } else if (!this.#task.onKey(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #pressByKey() {
    this.#wasTouched = false;
    this.#moveTo(this.#at);
    if (this.#path.length || this.#task.isForPoints) this.#finish(this.#at);
    else this.#extend(this.#at);
  }

  /** @param {Point} point */
  #moveTo(point) {
    this.#at = inWindow(point);
    this.#crosshair.hidden = false;
    this.#crosshair.style.translate = `${this.#at.x}px ${this.#at.y}px`;
  }

  /** @param {Point} point */
  #extend(point) {
    this.#path.push(inWindow(point));
    this.#task.onTrace?.(this.#path);
  }

  /** @param {Point} point */
  #finish(point) {
    const path = [...this.#path, inWindow(point)];
    this.#giveUp();
    this.#task.onPath(path);
  }

  #giveUp() {
    [this.#path, this.#pointer] = [[], null];
    this.#task.onTrace?.([]);
  }
}

/** @param {Point} point */
const inWindow = ({ x, y }) => ({ x: clamp(x, 0, innerWidth - 1), y: clamp(y, 0, innerHeight - 1) });
