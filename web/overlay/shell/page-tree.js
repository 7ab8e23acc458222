// The page as one tree, through open shadow roots and same-origin frames.
// A frame's nodes come from another realm, where `instanceof` fails, so nothing here relies on it.

/** @typedef {Document | ShadowRoot} Root */

export const HOST_TAG = 'remarq-overlay';

/** @param {Element} element */
export const rootOf = (element) => /** @type {Root} */ (element.getRootNode());

/**
 * The shadow host or frame that holds a root.
 * @param {Root} root
 * @returns {Element | null}
 */
export function ownerOf(root) {
  if (root === document) return null;
  return 'defaultView' in root ? (root.defaultView?.frameElement ?? null) : root.host;
}

/**
 * @param {Element} element
 * @returns {Root | null}
 */
export function innerRoot(element) {
  if (element.localName === HOST_TAG) return null;
  return element.shadowRoot ?? /** @type {HTMLIFrameElement} */ (element).contentDocument ?? null;
}

/** @param {Element} element */
export const parentOf = (element) => element.parentElement ?? ownerOf(rootOf(element));

/**
 * The element and everything that it is drawn inside, innermost first.
 * @param {Element | null} element
 */
export function lineage(element) {
  const chain = [];
  for (let link = element; link; link = link.assignedSlot ?? parentOf(link)) chain.push(link);
  return chain;
}

/**
 * @param {Root} root
 * @returns {Root[]}
 */
export function allRoots(root = document) {
  const inner = [...root.querySelectorAll('*')].map(innerRoot);
  return [root, ...inner.flatMap((nested) => (nested ? allRoots(nested) : []))];
}

export const allWindows = () => allRoots().flatMap((root) => ('defaultView' in root && root.defaultView) || []);

/**
 * A frame's events never reach the window around it. That window blurs when focus moves into the frame, though.
 * @param {(view: Window) => void} listen Called for the page now, and for every window at each such move.
 * @param {AbortSignal} signal
 */
export function inEveryWindow(listen, signal) {
  const onBlur = () => allWindows().forEach(include);
  const include = (/** @type {Window} */ view) => {
    listen(view);
    view.addEventListener('blur', onBlur, { signal });
  };
  include(window);
}

export function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = innerRoot(inner)?.activeElement ?? null) element = inner;
  return element;
}

/**
 * Elements of a frame that has navigated away still call themselves connected.
 * @param {Element} element
 */
export const isOnPage = (element) => element.isConnected && element.ownerDocument.defaultView !== null;
