/** @import { Client } from '../../common/wire/client.js' */
/** @import { Change, View } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Camera } from './camera.js' */
import { elementsOf } from '../../common/review/places.js';
import { Reader } from '../fingerprint/reader.js';
import { LayoutWatcher } from '../track/layout-watcher.js';
import { Target } from '../track/target.js';
import { changesSince } from './changes.js';
import { isThisWidth } from './width.js';

/** A claim arrives a moment before or after the edit shows. */
const SETTLE_MS = 300;
const MOST_CHANGES = 60;

/**
 * `compared` and `pictured` are what this tab last reported. Only a change that it sees itself is reported again, so
 * two tabs that disagree do not keep overwriting each other.
 * @typedef {{view: View, targets: Target[], compared?: string, pictured?: string}} Fix
 */

/** While a fix awaits its verdict, reports how its elements differ from the pick. */
export class Comparer {
  /** @type {Map<string, Fix>} */
  #fixes = new Map();
  /** @type {LayoutWatcher | null} */
  #watcher = null;
  #timer = 0;
  /** @type {View[]} */
  #views = [];
  #parts;

  /**
   * @param {object} parts
   * @param {Client} parts.client
   * @param {Layer} parts.layer
   * @param {Options} parts.options
   * @param {AbortSignal} parts.signal
   * @param {() => Camera | undefined} parts.camera There is none until someone has used the page.
   */
  constructor(parts) {
    this.#parts = parts;
    document.addEventListener('visibilitychange', () => this.update(), { signal: parts.signal });
    // The page hears nothing of a pointer that leaves a hovered element for its marker.
    parts.layer.element.addEventListener('pointerover', () => this.#schedule(), { signal: parts.signal });
    parts.signal.addEventListener('abort', () => this.update());
  }

  /** @param {View[]} [views] The current route's, when they have changed. */
  update(views = this.#views) {
    const { signal } = this.#parts;
    this.#views = views;
    const previous = this.#fixes;
    this.#fixes = new Map();
    for (const view of signal.aborted ? [] : views) {
      const { id, fingerprint, lifecycle } = view.annotation;
      if (!view.actions.includes('reject') || !fingerprint.styles) continue;
      const key = `${id} ${lifecycle.length}`;
      const targets = elementsOf(fingerprint).map((element) => new Target(element));
      this.#fixes.set(key, Object.assign(previous.get(key) ?? { targets }, { view }));
    }

    if (this.#fixes.size) {
      const schedule = () => this.#schedule();
      this.#watcher ??= new LayoutWatcher(schedule);
      schedule();
    } else {
      this.#watcher?.stop();
      this.#watcher = null;
    }
  }

  #schedule() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      const reader = new Reader(this.#parts.options);
      for (const fix of this.#fixes.values()) {
        this.#report(fix, reader).catch((error) => console.error('remarq could not compare a fix.', error));
      }
    }, SETTLE_MS);
  }

  /**
   * @param {Fix} fix
   * @param {Reader} reader
   */
  async #report(fix, reader) {
    const changes = this.#measure(fix, reader);
    if (!changes) return;
    const { client } = this.#parts;
    const { annotation, comparison } = fix.view;
    const seen = JSON.stringify(changes);
    if (seen !== fix.compared) {
      fix.compared = seen;
      const stored = comparison?.changes.map(({ property, before, after }) => ({ property, before, after }));
      if (seen !== JSON.stringify(stored))
        await client.act(annotation.id, { action: 'compare', rev: annotation.rev, changes });
    }
    const camera = this.#parts.camera();
    if (seen !== fix.pictured && camera?.sees(fix.targets)) {
      fix.pictured = seen;
      const image = await camera.take('after', fix.targets);
      if (image) await client.act(annotation.id, { action: 'attach', image });
    }
  }

  /**
   * @param {Fix} fix
   * @param {Reader} reader
   * @returns {Change[] | null} Null while a comparison would mislead.
   */
  #measure({ view: { annotation }, targets }, reader) {
    if (!isThisWidth(annotation) || document.readyState !== 'complete') return null;
    for (const target of targets) target.refresh(reader, (root) => this.#watcher?.include(root));
    const [first] = targets;
    if (!isComparable(first)) return null;

    const sameWindow = Number.parseInt(annotation.viewport, 10) === innerWidth;
    const changes = targets.flatMap((target, index) => {
      const prefix = index ? `element ${index + 1}: ` : '';
      if (!target.element) return [{ property: `${prefix}found`, before: 'yes', after: 'no' }];
      const own = isComparable(target) ? changesSince(target.fingerprint, target.element, reader, sameWindow) : [];
      return own.map((change) => ({ ...change, property: prefix + change.property }));
    });
    return changes.slice(0, MOST_CHANGES);
  }
}

/** @param {Target} target */
function isComparable(target) {
  const { element, fingerprint } = target;
  if (!element) return false;
  // An element in a closed dialog has no looks to compare, but one that the fix hid has.
  if (!target.measure() && !element.parentElement?.checkVisibility({ visibilityProperty: true })) return false;
  if (element.getAnimations().some((animation) => 'transitionProperty' in animation)) return false;
  return !fingerprint.pointer || element.matches(':hover') === (fingerprint.pointer === 'over');
}
