/** @import { Client } from '../../common/wire/client.js' */
/** @import { View } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Camera } from './camera.js' */
/** @import { Freshness } from './fix-watch.js' */
import { lastFix } from '../../common/review/timeline.js';
import { Reader } from '../fingerprint/reader.js';
import { isCatchingUp } from '../shell/reload.js';
import { holds, isTrying } from '../shell/trial-guard.js';
import { LayoutWatcher } from '../track/layout-watcher.js';
import { FixWatch } from './fix-watch.js';
import { sight } from './sighting.js';
import { isThisWidth } from './width.js';

/** A claim arrives a moment before or after the edit shows. */
const SETTLE_MS = 300;
/** The most that a page which never stops changing gives to comparing. */
const TIME_SHARE = 0.1;
const HOT_CLIENT = /@vite\/client|hmr-client|livereload|^webpackHotUpdate/;

/** While a fix awaits its verdict, reports how its elements differ from the pick. */
export class Comparer {
  /** @type {Map<string, FixWatch>} */
  #fixes = new Map();
  /** @type {LayoutWatcher | null} */
  #watcher = null;
  #timer = 0;
  #pause = SETTLE_MS;
  /** @type {Promise<unknown>} */
  #looking = Promise.resolve();
  /** @type {unknown[]} */
  #sheets = [];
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
    const { signal } = parts;
    document.addEventListener('visibilitychange', () => this.update(), { signal });
    // The page hears nothing of a pointer that leaves a hovered element for its marker.
    parts.layer.element.addEventListener('pointerover', () => this.#schedule(), { signal });
    for (const type of ['focusout', 'pointerout']) addEventListener(type, () => this.#schedule(), { signal });
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.#schedule(), { signal });
    signal.addEventListener('abort', () => this.update());
  }

  /** @param {View[]} [views] The current route's, when they have changed. */
  update(views = this.#views) {
    const { client, options, camera, signal } = this.#parts;
    const lookAgain = (/** @type {number} */ wait) => void setTimeout(() => this.#schedule(), wait - SETTLE_MS);
    this.#views = views;
    const previous = this.#fixes;
    this.#fixes = new Map();
    for (const view of signal.aborted ? [] : views) {
      const { id, fingerprint, lifecycle } = view.annotation;
      if (!view.actions.includes('reject') || !fingerprint.styles) continue;
      const key = `${id} ${lifecycle.length}`;
      const fix =
        previous.get(key) ?? new FixWatch({ client, options, camera, lookAgain }, view, this.#freshness(view));
      this.#fixes.set(key, Object.assign(fix, { view }));
    }

    if (this.#fixes.size) {
      this.#watcher ??= new LayoutWatcher(() => this.#schedule());
      this.#schedule();
    } else {
      this.#watcher?.stop();
      this.#watcher = null;
    }
  }

  /**
   * A hot update can be missed: while the page loads or sleeps, or for a file that the bundler does not serve.
   * @param {View} view
   * @returns {Freshness}
   */
  #freshness({ annotation }) {
    const fix = lastFix(annotation.lifecycle);
    if (this.#parts.client.serving.watchesFiles || performance.timeOrigin >= (fix?.timestamp ?? 0)) return 'sure';
    const files = performance.getEntriesByType('resource').map(({ name }) => name);
    const isHot = [...files, ...Object.keys(window)].some((name) => HOT_CLIENT.test(name));
    return isHot ? 'likely' : 'stale';
  }

  #schedule() {
    if (!this.#fixes.size) return;
    this.#timer ||= setTimeout(async () => {
      await this.#looking;
      this.#timer = 0;
      this.#looking = this.#look();
    }, this.#pause);
  }

  async #look() {
    let spent = 0;
    for (const fix of this.#fixes.values()) {
      // A page that is cut off does not hear of edits. It looks again when it is back.
      if (this.#parts.client.link.state !== 'connected') return;
      if (isLoading() || isTrying() || holds.size) return this.#schedule();
      if (!isThisWidth(fix.view.annotation)) continue;
      try {
        const start = performance.now();
        this.#noteEdits();
        const reader = new Reader(this.#parts.options);
        for (const target of fix.targets) target.refresh(reader, (root) => this.#watcher?.include(root));
        const sighting = sight(fix.view.annotation, fix.targets, reader);
        spent += performance.now() - start;
        if (sighting) await fix.report(sighting);
      } catch (error) {
        console.error('remarq could not compare a fix.', error);
      }
    }
    this.#pause = Math.max(SETTLE_MS, spent / TIME_SHARE);
  }

  /** An edited sheet comes as a new object. */
  #noteEdits() {
    const sheets = [...document.styleSheets];
    const isSame =
      sheets.length === this.#sheets.length && sheets.every((sheet, index) => sheet === this.#sheets[index]);
    if (!isSame && this.#sheets.length) for (const fix of this.#fixes.values()) fix.noteEdit();
    this.#sheets = sheets;
  }
}

const isLoading = () => document.readyState !== 'complete' || document.fonts.status === 'loading' || isCatchingUp();
