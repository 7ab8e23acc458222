/** @import { Point } from '../../common/wire/fingerprint.js' */
/** @import { View } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */

import { statusLook } from '../../common/review/status.js';
import { fill, h, stylesheet } from '../../common/ui/dom.js';
import { icon } from '../../common/ui/icons.js';
import { StoredValue } from '../../common/wire/storage.js';
import { Reader } from '../fingerprint/reader.js';
import { lineage } from '../shell/page-tree.js';
import { LayoutWatcher } from './layout-watcher.js';
import { Target } from './target.js';

const PIN_WIDTH = 48;
const PIN_HEIGHT = 24;
const TALL = 220;

/** @type {StoredValue<'none' | 'all'>} Which markers show, when not the open ones. */
export const chosenMarkers = new StoredValue('sessionStorage', 'markers');

const styles = stylesheet(`
.marker { gap: 2px; height: ${PIN_HEIGHT}px; padding: 0 8px 0 6px; border-radius: 12px; background: var(--status);
  color: #fff; font-size: 12px; font-weight: 600; font-variant-numeric: tabular-nums;
  box-shadow: 0 0 0 1.5px #fff, 0 2px 8px 1px #0a0a1e4d; }
.marker svg { width: 13px; height: 13px; stroke-width: 2; }
.marker:hover, .marker[aria-expanded=true] { z-index: 1;
  box-shadow: 0 0 0 1.5px #fff, 0 0 0 5px color-mix(in srgb, var(--status) 35%, transparent), 0 2px 8px #0a0a1e4d; }
.marker.settled { width: ${PIN_HEIGHT}px; padding: 0; }
.marker.settled span { display: none; }
.pins .marker { position: absolute; top: -${PIN_HEIGHT}px; left: 0; border-bottom-left-radius: 2px; }
.pins .marker.fixed { position: fixed; }
.pins.passive .marker { opacity: .4; pointer-events: none; }
.remarq:not([data-markers=all]) .settled:not([aria-expanded], :focus-visible),
[data-markers=none] :is(.marker, .tray):not(:focus-visible) { display: none; }
.tray { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; max-width: min(320px, 100%); max-height: 30vh;
  padding: 7px 8px 7px 12px; overflow: auto; border-radius: 19px; background: var(--surface); color: var(--muted);
  font-size: 12px; box-shadow: var(--shadow); }
.tray:not(:has(.marker)), .tray .marker:nth-of-type(n + 11) { display: none; }
`);

/**
 * @typedef {object} Marker
 * @property {View} view
 * @property {number} number
 * @property {Target} target
 * @property {HTMLButtonElement} button
 * @property {'shown' | 'hidden' | 'gone'} [presence] Of its element.
 * @property {string} [placement] What was last written to the button.
 */

/** A pin for each annotation. Open ones whose element is missing or hidden wait in a tray by the toolbar. */
export class Markers {
  /** @type {Map<string, Marker>} */
  #markers = new Map();
  /** @type {LayoutWatcher | null} */
  #watcher = null;
  #pins = h('div', { class: 'pins' });
  #tray = h('div', { class: 'tray', role: 'group', 'aria-label': 'Detached annotations' }, 'Detached');
  /** @type {typeof import('./covers.js') | undefined} */
  #covering;
  /** @type {Element[]} */
  #covers = [];
  #layer;
  #options;
  #listener;

  /**
   * @param {{layer: Layer, dock: HTMLElement, options: Options, signal: AbortSignal}} parts
   * @param {{onOpen: (id: string) => void, onPresence: () => void}} listener
   */
  constructor({ layer, dock, options, signal }, listener) {
    this.#layer = layer;
    this.#options = options;
    this.#listener = listener;
    layer.adopt(styles);
    layer.element.append(this.#pins);
    layer.element.dataset.markers ??= chosenMarkers.read() ?? '';
    dock.append(this.#tray);
    const once = { capture: true, once: true, signal };
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => this.#loadCovers(), once);
    signal.addEventListener('abort', () => this.show([]));
  }

  /** @param {string} id */
  get(id) {
    return this.#markers.get(id);
  }

  /** @param {boolean} passive Whether clicks go through the pins, to what they cover. */
  setPassive(passive) {
    this.#pins.classList.toggle('passive', passive);
  }

  /** @param {View[]} views */
  show(views) {
    const previous = this.#markers;
    this.#markers = new Map();
    for (const [index, view] of views.entries()) {
      const marker = previous.get(view.annotation.id) ?? this.#create(view);
      this.#markers.set(view.annotation.id, marker);
      this.#label(marker, view, index + 1);
    }
    for (const [id, { button }] of previous) if (!this.#markers.has(id)) button.remove();

    if (views.length) {
      this.#watcher ??= new LayoutWatcher(this.place.bind(this), () => this.#find([...this.#markers.values()]));
      this.#find([...this.#markers.values()].filter((marker) => !marker.presence));
    } else {
      this.#watcher?.stop();
      this.#watcher = null;
    }
  }

  /**
   * @param {View} view
   * @returns {Marker}
   */
  #create(view) {
    const { id, fingerprint } = view.annotation;
    const onclick = () => this.#listener.onOpen(id);
    const button = h('button', { type: 'button', class: 'marker', 'aria-haspopup': 'dialog', onclick });
    return { view, number: 0, button, target: new Target(fingerprint) };
  }

  /**
   * @param {Marker} marker
   * @param {View} view
   * @param {number} number
   */
  #label(marker, view, number) {
    const { button } = marker;
    const { comment } = view.annotation;
    const look = statusLook(view);
    if (!view.unsent && look.name !== statusLook(marker.view).name) {
      this.#layer.announce(`Annotation ${number}: ${look.label}`);
    }
    Object.assign(marker, { view, number });

    const summary = `${look.label}: ${comment.length > 80 ? `${comment.slice(0, 80)}…` : comment}`;
    const name = `Annotation ${number}, ${summary}`;
    if (name === button.getAttribute('aria-label')) return;
    button.setAttribute('aria-label', name);
    button.title = summary;
    button.dataset.status = look.name;
    button.classList.toggle('settled', Boolean(look.settled));
    fill(button, icon(look.icon), h('span', {}, String(number)));
  }

  /** @param {Marker[]} markers */
  #find(markers) {
    const reader = new Reader(this.#options);
    for (const { target } of markers) target.refresh(reader, (root) => this.#watcher?.include(root));
    if (this.#covering) this.#covers = this.#covering.findCovers();
    else if (markers.length && isCentreFixed()) this.#loadCovers();
    this.place();
  }

  /** Few pages have a dialog open before they are used. Without the server, pins just stay as they are. */
  async #loadCovers() {
    this.#covering ??= await import('./covers.js').catch(() => undefined);
    if (this.#covering) this.#find([]);
  }

  /** Pins sit in document coordinates, so the browser scrolls them with the page and they never trail behind it. */
  place() {
    // Every read comes before the first write, which keeps this to one layout.
    const { modal } = this.#layer;
    const origin = this.#pins.getBoundingClientRect();
    const lastX = document.documentElement.clientWidth - PIN_WIDTH;
    const clips = new Map();
    const measured = [...this.#markers.values()].map((marker) => {
      const spot = marker.target.measure(clips);
      return { marker, spot, isCovered: spot && this.#covering?.isCovered(marker.target, spot, this.#covers) };
    });
    const judged = measured.find(({ marker }) => marker.button.ariaExpanded && isFix(marker));
    const showsAll = this.#layer.element.dataset.markers === 'all';
    const taken = new Set();
    let presenceChanged = false;

    for (const { marker, spot, isCovered } of measured) {
      const { view, target, button } = marker;
      const presence = spot ? 'shown' : target.element ? 'hidden' : 'gone';
      presenceChanged ||= presence !== marker.presence;
      marker.presence = presence;

      const settled = Boolean(statusLook(view).settled);
      const isOpen = marker === judged?.marker;
      const covered = isCovered || (modal !== null && !target.lineage.includes(modal));
      const offset = target.fixed ? { x: 0, y: 0 } : origin;
      let hidden = spot ? spot.clipped || covered : settled;
      let translate = '';
      // A hidden pin is not moved, so scrolling a long list restyles only the few that show.
      if (spot && !hidden) {
        const y = isFix(marker) ? edgeOf(spot, offset.y, isOpen) : spot.pin.y - offset.y;
        const tip = { x: Math.min(spot.pin.x, lastX) - offset.x, y: Math.max(y, PIN_HEIGHT) };
        const x = freePlace(tip, lastX, settled && !showsAll ? new Set() : taken);
        hidden = !isOpen && overlaps({ x: x + offset.x, y: tip.y + offset.y }, judged?.spot?.box);
        translate = `${Math.round(x)}px ${Math.round(tip.y)}px`;
      }
      const placement = `${hidden} ${target.fixed} ${translate}`;
      if (placement === marker.placement) continue;
      marker.placement = placement;

      const home = spot || settled ? this.#pins : this.#tray;
      if (button.parentNode !== home) home.append(button);
      button.hidden = hidden;
      button.classList.toggle('fixed', target.fixed);
      button.style.translate = translate;
    }
    if (presenceChanged) this.#listener.onPresence();
  }
}

/** @param {Marker} marker */
const isFix = ({ view }) => ['fixed_unverified', 'verified'].includes(view.annotation.status);

const isCentreFixed = () =>
  lineage(document.elementFromPoint(innerWidth / 2, innerHeight / 2)).some(
    (element) => getComputedStyle(element).position === 'fixed',
  );

/**
 * A fix's pin stands on its element's edge. While its card is open it leaves the element altogether.
 * @param {{box: DOMRect, pin: Point}} spot
 * @param {number} offset
 * @param {boolean} isOpen
 */
function edgeOf({ box, pin }, offset, isOpen) {
  const top = Math.ceil(box.top - offset);
  if (!isOpen) return box.height > TALL ? pin.y - offset : top;
  return top > PIN_HEIGHT + 3 ? top - 3 : box.bottom - offset + PIN_HEIGHT + 3;
}

/**
 * @param {Point} tip
 * @param {DOMRect} [box]
 */
const overlaps = ({ x, y }, box) =>
  box !== undefined && x < box.right && x + PIN_WIDTH > box.left && y > box.top && y - PIN_HEIGHT < box.bottom;

/**
 * Pins made at the same spot line up, so that each can be clicked.
 * @param {Point} tip
 * @param {number} lastX
 * @param {Set<string>} taken
 */
function freePlace({ x, y }, lastX, taken) {
  const cell = (/** @type {number} */ left) => `${Math.round(left / PIN_WIDTH)} ${Math.round(y / PIN_HEIGHT)}`;
  const step = x > lastX / 2 ? -PIN_WIDTH : PIN_WIDTH;
  let left = x;
  while (taken.has(cell(left))) left += step;
  taken.add(cell(left));
  return left;
}
