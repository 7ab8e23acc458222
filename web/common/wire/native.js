// A form's controls hide its members by their names, as named forms and images do the document's. The server wraps
// each use of such a member in `$dom` as it sends a module (src/http/scripts.rs), so no module imports this itself.

/** @type {ProxyHandler<any>} */
const unhidden = {
  get(node, key) {
    const value = typeof node[key] === 'object' ? Reflect.get(Object.getPrototypeOf(node), key, node) : node[key];
    return typeof value === 'function' ? value.bind(node) : value;
  },
  set: (node, key, value) => Reflect.set(Object.getPrototypeOf(node), key, value, node),
};

/** @param {any} value */
export function $dom(value) {
  const kind = value?.[Symbol.toStringTag];
  return kind === 'HTMLFormElement' || kind === 'HTMLDocument' ? new Proxy(value, unhidden) : value;
}
