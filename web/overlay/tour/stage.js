/** @import { Client } from '../../common/wire/client.js' */
/** @import { Annotation } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
import { pageUrl } from '../../common/review/places.js';
import { h, stylesheet } from '../../common/ui/dom.js';
import { schemeOf } from '../fingerprint/page.js';
import { Reader } from '../fingerprint/reader.js';
import { clamp } from '../shell/boxes.js';
import { Highlight } from '../track/highlight.js';
import { LayoutWatcher } from '../track/layout-watcher.js';
import { bringIntoView } from '../track/marked-box.js';
import { Target } from '../track/target.js';
import { switchScheme } from './scheme.js';

/** Text smaller than this cannot be judged, so the frame scrolls instead. */
const LEAST_SCALE = 0.5;
/** An app may set its theme again while it starts. One that keeps doing so has the last word. */
const MOST_SWITCHES = 5;
/** All that a page needs but leading the window elsewhere, which a frame-buster would. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-popups allow-modals';

const styles = stylesheet(`
.tour-stage { position: fixed; inset: 0; display: flex; flex-direction: column; gap: 8px; padding: 12px 376px 16px 16px;
  background: light-dark(#e9e9ee, #0e0e11); }
.tour-stage.left { padding-inline: 376px 16px; }
.tour-stage > p { color: light-dark(#55555f, #a6a6b2); font-size: 12px; text-align: center; }
.tour-stage > p b { color: var(--text); font-weight: 600; }
.stage-room { display: grid; flex: 1; min-height: 0; overflow: auto; overscroll-behavior: contain; scrollbar-width: thin; }
.stage-screen { margin: auto; contain: paint; border-radius: 8px; outline: 1px solid var(--line); outline-offset: -1px; }
.tour-stage iframe { position: absolute; border: 0; background: Canvas; transform-origin: 0 0; }
.remarq:has(.tour-stage) :is(.pins, .tray) { display: none; }
@media (max-width: 720px) {
  .tour-stage, .tour-stage.left { padding: 8px 8px calc(54vh + 16px); }
  .remarq:has(.tour-stage) .popup { inset: auto 8px 8px; width: auto; max-height: 54vh !important; translate: none !important; }
  .remarq:has(.tour-stage) .toolbar { display: none; }
  .remarq:has(.tour-stage) .dock { z-index: 4; }
}
`);

/** A second copy of an annotation's page, in a frame of another size or colour scheme than the window's. */
export class Stage {
  #frame = h('iframe', { title: 'The page with the fix', sandbox: SANDBOX });
  #screen = h('div', { class: 'stage-screen' }, this.#frame);
  #room = h('div', { class: 'stage-room' }, this.#screen);
  #zoom = h('span');
  #remark = h('span', { role: 'status' });
  #resizes = new ResizeObserver(() => this.#fit());
  /** @type {LayoutWatcher | null} */
  #watcher = null;
  #isRevealed = false;
  #switches = 0;
  /** Of the document in the frame. */
  #visit = new AbortController();
  #element;
  #highlight;
  #target;
  #scheme;
  #options;
  #size;

  /**
   * @param {{client: Client, layer: Layer, options: Options, corner: Options['position']}} parts
   * @param {Annotation} annotation
   * @param {{width: number, height: number}} size
   * @param {() => void} onRefused The site lets no frame show it.
   */
  constructor({ client, layer, options, corner }, annotation, size, onRefused) {
    this.#options = options;
    this.#size = size;
    this.#target = new Target(annotation.fingerprint);
    this.#scheme = pickedScheme(annotation);
    this.#highlight = new Highlight(layer);
    this.#screen.append(this.#highlight.outline);
    const colorScheme = this.#scheme ?? '';
    Object.assign(this.#frame.style, { width: `${size.width}px`, height: `${size.height}px`, colorScheme });
    this.#frame.src = pageUrl(annotation, location.origin).href;
    this.#frame.addEventListener('load', () => (this.#frame.contentDocument ? this.#enter() : onRefused()));
    this.#frame.addEventListener('remarq-guest', (event) => {
      this.#visit.abort();
      this.#visit = new AbortController();
      const { signal } = this.#visit;
      /** @type {Promise<typeof import('./guest.js')>} */
      const loading = /** @type {CustomEvent} */ (event).detail();
      loading
        .then(({ compareHere }) => signal.aborted || compareHere({ client, layer, options, signal }, annotation.id))
        .catch((error) => console.error('remarq could not compare a fix in its frame.', error));
    });

    const facts = h('p', {}, h('b', {}, `${size.width} px wide`), this.#zoom, this.#remark);
    this.#element = h('div', { class: corner.endsWith('left') ? 'tour-stage left' : 'tour-stage' }, facts, this.#room);
    layer.adopt(styles);
    layer.element.prepend(this.#element);
    this.#resizes.observe(this.#room);
  }

  reload() {
    this.#frame.contentDocument?.location.reload();
  }

  remove() {
    this.#visit.abort();
    this.#watcher?.stop();
    this.#resizes.disconnect();
    this.#highlight.remove();
    this.#element.remove();
  }

  #fit() {
    const { width, height } = this.#size;
    const fitting = Math.min(this.#room.offsetWidth / width, this.#room.offsetHeight / height);
    const scale = clamp(Math.floor(fitting * 100) / 100, LEAST_SCALE, 1);
    this.#frame.style.scale = String(scale);
    Object.assign(this.#screen.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    this.#zoom.textContent = scale < 1 ? `, shown at ${Math.round(scale * 100)}%` : '';
    this.#outline();
  }

  #enter() {
    this.#isRevealed = false;
    this.#switches = 0;
    this.#watcher?.stop();
    this.#watcher = new LayoutWatcher(
      () => this.#outline(),
      () => this.#follow(),
    );
    this.#follow();
  }

  #follow() {
    const page = this.#frame.contentDocument;
    if (!page?.body) return;
    const scheme = this.#scheme;
    if (scheme && schemeOf(page) !== scheme && this.#switches++ < MOST_SWITCHES) switchScheme(page, scheme);

    this.#target.page = page;
    this.#watcher?.include(page);
    // Watching the overlay's own root would report each move of the outline as a change.
    const watch = (/** @type {Document | ShadowRoot} */ root) =>
      root.ownerDocument === document || this.#watcher?.include(root);
    this.#target.refresh(new Reader(this.#options), watch);
    const isShown = this.#target.measure() !== null;
    const { element, fingerprint } = this.#target;
    if (element && isShown && !this.#isRevealed) bringIntoView(fingerprint, element, 'instant');
    this.#isRevealed = isShown;
    this.#outline();

    const remarks = [
      scheme && (schemeOf(page) === scheme ? `${scheme} scheme` : `picked in the ${scheme} scheme: switch its theme`),
      !isShown && 'its element does not show here',
    ];
    this.#remark.textContent = remarks.map((remark) => (remark ? ` · ${remark}` : '')).join('');
  }

  #outline() {
    const { box } = this.#target.measure() ?? {};
    const screen = this.#screen.getBoundingClientRect();
    this.#highlight.show(box ? new DOMRect(box.x - screen.x, box.y - screen.y, box.width, box.height) : null);
  }
}

/** @param {Annotation} annotation Other tools write fingerprints too. */
export function pickedScheme({ fingerprint }) {
  const scheme = fingerprint.page?.colorScheme;
  return scheme === 'light' || scheme === 'dark' ? scheme : undefined;
}
