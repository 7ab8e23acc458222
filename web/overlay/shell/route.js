const ROUTE_LIMIT = 2048;

/** The path and hash. Sign-in flows leave credentials in the hash, and those stay in the browser. */
export function currentRoute() {
  const hash = location.hash.replace(/(\w*(?:token|secret|password|key|code)=)[^&]*/gi, '$1[secret]');
  return (location.pathname + hash).slice(0, ROUTE_LIMIT);
}

/** @returns {(route: string) => boolean} A test of whether a route names what the page shows now. */
export function currentRouteTest() {
  const here = screenOf(currentRoute());
  return (route) => screenOf(route) === here;
}

/**
 * `/index.html` is `/`, and a hash that only scrolls to an element is no other screen.
 * @param {string} route
 */
function screenOf(route) {
  const [path, hash] = route.split(/#(.*)/);
  const page = path.replace(/\/index\.html?$/, '/');
  return !hash || hash === '/' || document.getElementById(hash) ? page : `${page}#${hash}`;
}

/**
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchRoute(onChange, signal) {
  // Only the Navigation API reports `pushState`. Without it, the click that caused one is the next best sign.
  /** @type {EventTarget | undefined} */
  const navigation = Reflect.get(window, 'navigation');
  if (navigation) navigation.addEventListener('currententrychange', onChange, { signal });
  else addEventListener('click', () => setTimeout(onChange, 300), { capture: true, signal });
  addEventListener('popstate', onChange, { signal });
}

/** The annotation that a link from the board names. Its parameter is removed, and the others stay as written. */
export function takeRequestedId() {
  const [parameter, id] = /[?&]remarq=([\w.-]+)$/.exec(location.search) ?? [];
  if (!parameter) return null;
  const search = location.search.slice(0, -parameter.length);
  history.replaceState(history.state, '', location.origin + location.pathname + search + location.hash);
  return id;
}
