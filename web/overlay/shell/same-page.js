// Whether an annotation belongs to what the page shows now: its app, and its address.

/** @import { Annotation, Serving, View } from '../../common/wire/types.js' */
import { addressOf, isSamePage } from './address.js';
import { currentRoute, decoded, verbatimTest } from './route.js';
import { isSameApp } from './same-app.js';

const RECHECK_MS = 200;

/**
 * @param {Pick<Annotation, 'route' | 'fingerprint'>} annotation
 * @param {Serving} serving
 */
export function isOnThisPage(annotation, serving) {
  const { route, fingerprint } = annotation;
  const shown = addressOf(currentRoute(), { search: location.search, isAnchor: namesAnchor(location.hash) });
  // A record may not say what its hash named. If the page has that element, it was an anchor.
  const recorded = addressOf(route, { isAnchor: namesAnchor(route), ...fingerprint.page });
  return isSamePage(shown, recorded) && isSameApp(annotation, serving);
}

/**
 * Whether a route's hash only scrolls, as a browser decides it.
 * @param {string} route
 */
export function namesAnchor(route) {
  const [, hash] = route.split(/#(.*)/s);
  if (!hash || /^[!/]/.test(hash)) return false;
  const exists = (/** @type {string} */ name) =>
    document.getElementById(name) ?? [...document.getElementsByName(name)].some(({ localName }) => localName === 'a');
  return /^top$/i.test(hash) || [hash, decoded(hash)].some(exists);
}

/** Selects this page's annotations, and says when that is due again: an app may draw an anchor or set its title late. */
export class PageFilter {
  /** @type {Map<View, boolean>} Those that the page's content decides, and whether each was selected. */
  #doubtful = new Map();
  #timer = 0;
  #observer = new MutationObserver(() => {
    this.#timer ||= setTimeout(() => this.#recheck(), RECHECK_MS);
  });
  #client;
  #onChange;

  /**
   * @param {{serving: Serving}} client
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(client, onChange, signal) {
    this.#client = client;
    this.#onChange = onChange;
    signal.addEventListener('abort', () => this.select([]));
  }

  /** @param {View[]} views */
  select(views) {
    const { serving } = this.#client;
    const isVerbatim = verbatimTest(serving);
    const doubtful = views.filter((view) => !isVerbatim(view.annotation));
    this.#doubtful = new Map(doubtful.map((view) => [view, isOnThisPage(view.annotation, serving)]));
    if (doubtful.length) this.#observer.observe(document, { subtree: true, childList: true, characterData: true });
    else this.#observer.disconnect();
    return views.filter((view) => this.#doubtful.get(view) ?? true);
  }

  #recheck() {
    this.#timer = 0;
    const { serving } = this.#client;
    const answers = [...this.#doubtful];
    if (answers.some(([view, was]) => was !== isOnThisPage(view.annotation, serving))) this.#onChange();
  }
}
