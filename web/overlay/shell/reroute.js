// Under `preview URL` this runs before the app's own scripts. What they ask of the dev server by its absolute address
// goes to the preview, where the page's cookies are, and where the overlay is.
{
  const upstream = new URL(document.currentScript?.dataset.upstream ?? location.href);
  const isPlain = (/** @type {URL} */ { hostname }) => /^(?:localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)$/.test(hostname);

  /**
   * @param {unknown} address
   * @returns {string | null} Null unless it is the dev server's.
   */
  const atPreview = (address) => {
    if (!URL.canParse(String(address), document.baseURI)) return null;
    const url = new URL(String(address), document.baseURI);
    const isSameHost = url.hostname === upstream.hostname || (isPlain(url) && isPlain(upstream));
    if (!isSameHost || url.port !== upstream.port || !/^(?:http|ws)s?:/.test(url.protocol)) return null;
    const origin = url.protocol.startsWith('ws') ? location.origin.replace('http', 'ws') : location.origin;
    return origin + url.pathname + url.search + url.hash;
  };

  /** @param {unknown} given */
  const rerouted = (given) => {
    if (!(given instanceof Request)) return atPreview(given) ?? given;
    const address = atPreview(given.url);
    if (!address) return given;
    // A body that is handed on as a stream would need HTTP/2.
    const { method, headers, credentials, cache, redirect, signal, body } = given;
    const options = { method, headers, credentials, cache, redirect, signal };
    return body
      ? given.blob().then((body) => new Request(address, { ...options, body }))
      : new Request(address, options);
  };

  /** @type {[owner: object, name: string, place: number][]} */
  const TAKE_ADDRESSES = [
    [window, 'fetch', 0],
    [window, 'open', 0],
    [window, 'EventSource', 0],
    [window, 'WebSocket', 0],
    [window, 'Worker', 0],
    [XMLHttpRequest.prototype, 'open', 1],
    [Navigator.prototype, 'sendBeacon', 0],
    [History.prototype, 'pushState', 2],
    [History.prototype, 'replaceState', 2],
  ];
  for (const [owner, name, place] of TAKE_ADDRESSES) {
    /** @type {(given: unknown[], call: (taken: unknown[]) => object) => object} */
    const withAddress = (given, call) => {
      if (given.length <= place) return call(given);
      const address = rerouted(given[place]);
      return address instanceof Promise
        ? address.then((it) => call(given.with(place, it)))
        : call(given.with(place, address));
    };
    /** @type {ProxyHandler<() => object>} */
    const handler = {
      apply: (target, self, given) => withAddress(given, (taken) => Reflect.apply(target, self, taken)),
      construct: (target, given, kind) => withAddress(given, (taken) => Reflect.construct(target, taken, kind)),
    };
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), handler));
  }

  /**
   * Links and forms that a script has made.
   * @param {string} selector
   * @param {string} attribute
   */
  const mend = (selector, attribute) => (/** @type {Event} */ event) => {
    const element = event
      .composedPath()
      .find((node) => node instanceof Element && Element.prototype.matches.call(node, selector));
    const address = element && atPreview(Element.prototype.getAttribute.call(element, attribute));
    if (address) Element.prototype.setAttribute.call(element, attribute, address);
  };
  for (const type of ['click', 'auxclick']) addEventListener(type, mend('a[href]', 'href'), true);
  for (const type of ['submit', 'formdata']) addEventListener(type, mend('form[action]', 'action'), true);

  // Nothing else tells of an assignment to `location`.
  Reflect.get(window, 'navigation')?.addEventListener('navigate', (/** @type {NavigateEvent} */ event) => {
    const address = event.cancelable && !event.formData && atPreview(event.destination.url);
    if (!address) return;
    event.preventDefault();
    location[event.navigationType === 'replace' ? 'replace' : 'assign'](address);
  });
}
