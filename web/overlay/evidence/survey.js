// All that a comparison looks at beyond the fingerprint: recorded at the pick, and read again after a fix.

/** @import { Survey } from '../../common/wire/fingerprint.js' */

import { digestOf } from '../fingerprint/digest.js';
import { EDITION, TEXT_LIMIT, tidy, wholeText } from '../fingerprint/text.js';
import { lineage } from '../shell/page-tree.js';
import { holdersOf } from './holders.js';
import { looksOf, MOST_PARTS, partsOf } from './parts.js';
import { placeOf, tenths } from './place.js';
import { States } from './states.js';

/** In bytes. Twenty elements must fit one request. A part past it keeps only a digest. */
const ROOM = 4500;
export const KEPT_TEXT = 1500;
const READ_TEXT = 100_000;

/**
 * @param {Element} element
 * @param {number} [room]
 * @returns {Survey}
 */
export function surveyOf(element, room = ROOM) {
  const found = partsOf(element);
  const parts = found.slice(0, MOST_PARTS);
  const elements = parts.map((part) => part.element);
  const states = new States(elements);
  const looks = looksOf(parts).map((own, index) => ({ ...own, ...states.looksOf(elements[index]) }));
  const text = tidy(wholeText(element, undefined, EDITION, READ_TEXT), READ_TEXT);
  return {
    window: [innerWidth, windowHeight()],
    device: deviceDigest(),
    queries: digestOf([...states.queries].sort().join()),
    rules: digestOf(states.declarations.join()),
    ...placeOf(element),
    holders: fitting(holdersOf(element, states), room / 4),
    bar: barOf(element),
    text: text.length > TEXT_LIMIT ? tidy(text, KEPT_TEXT) : undefined,
    textDigest: digestOf(text),
    shape: digestOf(parts.map(({ element: part, parent }) => part.localName + parent).join()),
    layout: digestOf(layoutOf(elements)),
    looks: fitting(looks, room),
    digests: looks.map((own) => digestOf(JSON.stringify(own))),
    isPartial: found.length > MOST_PARTS || states.hasUnreadable || undefined,
  };
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} room In bytes.
 */
function fitting(items, room) {
  let left = room;
  return items.filter((item) => {
    left -= JSON.stringify(item).length;
    return left >= 0;
  });
}

/**
 * A bar that stays put is often given other classes once the page is scrolled.
 * @param {Element} element
 * @returns {Survey['bar']}
 */
export function barOf(element) {
  const chain = lineage(element);
  const end = chain.findIndex((link) => /fixed|sticky/.test(getComputedStyle(link).position));
  if (end < 0) return undefined;
  const classes = digestOf(
    chain
      .slice(0, end + 1)
      .map((link) => link.getAttribute('class'))
      .join(),
  );
  return { isScrolled: chain.slice(end + 1).some(({ scrollTop }) => scrollTop > 0), classes };
}

/** Two kinds of device lay out one page differently at one width. A browser's update leaves the kind as it is. */
export const deviceDigest = () => digestOf(`${navigator.userAgent.replace(/\d/g, '')} ${devicePixelRatio}`);

/** Unlike `innerHeight`, this holds while a phone's keyboard and address bar come and go. */
const windowHeight = () => (document.compatMode === 'BackCompat' ? innerHeight : document.documentElement.clientHeight);

/** @param {Element[]} elements An element, then those inside it. */
function layoutOf(elements) {
  const origin = elements[0].getBoundingClientRect();
  // Scrolling moves what is inside a box, and changes nothing.
  const scrolled = elements.filter(({ scrollTop, scrollLeft }) => scrollTop || scrollLeft);
  const boxes = elements.slice(1).map((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    if (!width && !height) return '';
    const holders = scrolled.filter((holder) => holder !== part && holder.contains(part));
    const left = holders.reduce((sum, holder) => sum + holder.scrollLeft, x - origin.x);
    const top = holders.reduce((sum, holder) => sum + holder.scrollTop, y - origin.y);
    return [left, top, width, height].map(tenths).join(' ');
  });
  return boxes.join();
}
