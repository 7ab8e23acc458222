// The page around an element, in enough detail that the server can tell which template drew it.

/** @import { Outline } from '../../common/wire/fingerprint.js' */
import { HOST_TAG } from '../shell/page-tree.js';
import { tidy } from './text.js';

const MOST_BYTES = 8000;
const MOST_DEPTH = 60;
const MOST_ATTRIBUTES = 12;
const TEXT_LIMIT = 64;
const CLASS_LIMIT = 160;
const NAME_LIMIT = 40;
/** Of a longer row of children, this many at each end and on each side of the element's way are told. */
const AT_EACH_END = 6;
const BESIDE = 4;
const END = 0;
const GAP = null;

/** The server leaves the same out of templates. */
const UNSEEN = new Set(['script', 'style', 'link', 'meta', 'title', 'base', 'noscript', 'template', HOST_TAG]);
/** What is in these is a person's, or is not the page's. */
const CLOSED = new Set(['textarea', 'option', 'iframe']);
/** Of any other attribute, `value` above all, only the name is told. */
const TOLD = new Set(
  'id name type for role href src action method rel alt title placeholder aria-label data-testid'.split(' '),
);

/**
 * @param {Element} element
 * @returns {Outline | undefined} Nothing where a framework or a stamp in a component tells the line.
 */
export function outlineOf(element) {
  const stamp = element.getAttribute('data-remarq-source');
  const hasFramework = Object.getOwnPropertyNames(element).some((key) =>
    /^__(?:reactFiber|vueParent|svelte)/.test(key),
  );
  const { body } = element.ownerDocument;
  if (hasFramework || (stamp && !/\.html?:\d+:\d+$/i.test(stamp)) || !body?.contains(element)) return undefined;

  /** @type {Element[]} */
  const way = [];
  for (
    let /** @type {Element | null} */ step = element;
    step && step !== body.parentElement;
    step = step.parentElement
  ) {
    way.push(step);
  }
  if (way.length > MOST_DEPTH || way.some((step) => UNSEEN.has(step.localName))) return undefined;

  const told = chooseAround(way);
  /** @type {Outline} */
  const outline = { parts: [], at: -1 };
  const write = (/** @type {Element} */ one) => {
    if (one === element) outline.at = outline.parts.length;
    outline.parts.push(startOf(one));
    for (const child of told.get(one) ?? (one.hasChildNodes() ? [GAP] : [])) {
      if (child === GAP || typeof child === 'string') outline.parts.push(child);
      else write(child);
    }
    outline.parts.push(END);
  };
  write(body);
  return outline;
}

/** @typedef {Element | string | null} Child */

/**
 * The children of the element's way, then of what is nearest to that, while there is room.
 * @param {Element[]} way From the element up to the body.
 */
function chooseAround(way) {
  /** @type {Map<Element, Child[]>} */
  const told = new Map();
  const waiting = [...way];
  let room = MOST_BYTES;
  for (const [index, one] of waiting.entries()) {
    const isOnWay = index < way.length;
    const onWay = isOnWay ? way[index - 1] : undefined;
    const sizeOf = (/** @type {Child[]} */ all) =>
      JSON.stringify(all.map((it) => (isElement(it) ? [startOf(it), GAP] : it))).length;
    let children = childrenOf(one, onWay);
    if (sizeOf(children) > room) children = onWay ? [GAP, onWay, GAP] : [GAP];
    room -= sizeOf(children);
    told.set(one, children);
    if (room > 0) waiting.push(...children.filter(isElement).filter((child) => child !== onWay));
    else if (!isOnWay) break;
  }
  return told;
}

/**
 * @param {Child} child
 * @returns {child is Element}
 */
const isElement = (child) => child !== GAP && typeof child !== 'string';

/**
 * @param {Element} parent
 * @param {Element} [onWay]
 * @returns {Child[]}
 */
function childrenOf(parent, onWay) {
  if (CLOSED.has(parent.localName) || /** @type {HTMLElement} */ (parent).isContentEditable) {
    return onWay ? [GAP, onWay, GAP] : [GAP];
  }
  /** @type {(Element | string)[]} */
  const all = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    const { localName } = /** @type {Element} */ (node);
    if (localName && !UNSEEN.has(localName)) all.push(/** @type {Element} */ (node));
    else if (node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.nodeValue ?? '')) {
      all.push(`${typeof all.at(-1) === 'string' ? all.pop() : ''}${node.nodeValue}`);
    }
  }
  const at = onWay ? all.indexOf(onWay) : 0;
  const isTold = (/** @type {number} */ index) =>
    index < AT_EACH_END || index >= all.length - AT_EACH_END || Math.abs(index - at) <= BESIDE;
  return all.flatMap((child, index) => {
    if (!isTold(index)) return isTold(index - 1) ? [GAP] : [];
    return /** @type {Child[]} */ ([typeof child === 'string' ? cut(child, TEXT_LIMIT) : child]);
  });
}

/**
 * @param {Element} element
 * @returns {[string, Record<string, string | null>]}
 */
function startOf(element) {
  const names = element.getAttributeNames().filter((name) => !/^data-(?:remarq|ds$)/.test(name));
  const toldOf = (/** @type {string} */ name) => {
    const value = element.getAttribute(name) ?? '';
    if (name === 'class') return cut(value, CLASS_LIMIT);
    // A query may repeat what a person typed into a form.
    return TOLD.has(name) ? cut(value.replace(/\?.+/s, '…'), TEXT_LIMIT) : null;
  };
  const attributes = names
    .slice(0, MOST_ATTRIBUTES)
    .map((name) => [tidy(name.toLowerCase(), NAME_LIMIT), toldOf(name)]);
  return [element.localName.slice(0, TEXT_LIMIT), Object.fromEntries(attributes)];
}

/**
 * @param {string} text
 * @param {number} limit
 */
function cut(text, limit) {
  const whole = tidy(text, limit + 2);
  return whole.length > limit ? `${tidy(text, limit)}…` : whole;
}
