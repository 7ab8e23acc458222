/** @import { Annotation, Serving } from '../../common/wire/types.js' */

const ROUTE_LIMIT = 2048;
const POLL_MS = 250;

/** The path and hash. Sign-in flows leave credentials in the hash, and those stay in the browser. */
export function currentRoute() {
  const hash = location.hash.replace(/(\w*(?:token|secret|password|key|code)=)[^&]*/gi, '$1[secret]');
  return (location.pathname + hash).slice(0, ROUTE_LIMIT);
}

/**
 * Unlike `decodeURIComponent`, it leaves a stray `%` alone.
 * @param {string} text
 */
export const decoded = (text) => new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';

/** @param {string} route */
export const pathOf = (route) => decoded(route.split(/[?#]/)[0].replace(/(\/index)?\.html?$|\/+$/, ''));

/** @param {string | null} [stamp] */
export const fileOf = (stamp) => stamp?.replace(/:\d+:\d+$/, '');

/** The file that the document comes from, if it is stamped. */
export function entryFile() {
  const outermost = document.querySelector('body[data-remarq-source], body > [data-remarq-source*=".html:"]');
  return fileOf(outermost?.getAttribute('data-remarq-source'));
}

/**
 * Most annotations were made at the very address that is open, and need none of the rules in `same-page.js`.
 * @param {Serving} serving
 * @returns {(annotation: Annotation) => boolean}
 */
export function verbatimTest({ appFolder, upstream }) {
  const here = [currentRoute(), location.origin, location.search, entryFile(), appFolder, upstream].join();
  return ({ route, fingerprint: { page, appFolder, upstream } }) =>
    here === [route, page?.origin, page?.search, page?.entry, appFolder, upstream].join();
}

/**
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchRoute(onChange, signal) {
  // Only the Navigation API reports `pushState`.
  /** @type {EventTarget | undefined} */
  const navigation = Reflect.get(window, 'navigation');
  if (navigation) navigation.addEventListener('currententrychange', onChange, { signal });
  else pollAddress(onChange, signal);
  addEventListener('popstate', onChange, { signal });
}

/**
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
function pollAddress(onChange, signal) {
  let known = location.href;
  const timer = setInterval(() => {
    if (known !== location.href) onChange();
    known = location.href;
  }, POLL_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
}

/** The annotation that a link from the board names. Its parameter is removed, and the others stay as written. */
export function takeRequestedId() {
  const [parameter, id] = /[?&]remarq=([\w.-]+)(?=&|$)/.exec(location.search) ?? [];
  if (!parameter) return null;
  const search = location.search.replace(parameter, '').replace(/^&/, '?');
  history.replaceState(history.state, '', location.origin + location.pathname + search + location.hash);
  return id;
}
