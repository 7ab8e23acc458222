// All that a comparison looks at beyond the fingerprint: recorded at the pick, and read again after a fix.

/** @import { Point, Survey } from '../../common/wire/types.js' */
import { EDITION, TEXT_LIMIT, tidy, wholeText } from '../fingerprint/text.js';
import { boxOf, lineage } from '../shell/page-tree.js';
import { digestOf } from './digest.js';
import { looksOf, MOST_PARTS, partsOf } from './parts.js';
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
  const written = looks.map((own) => JSON.stringify(own));
  let left = room;
  const kept = looks.filter((_, index) => {
    left -= written[index].length;
    return left >= 0;
  });
  const text = tidy(wholeText(element, undefined, EDITION, READ_TEXT), READ_TEXT);
  return {
    window: [innerWidth, windowHeight()],
    queries: digestOf([...states.queries].sort().join()),
    ...placeOf(element),
    text: text.length > TEXT_LIMIT ? tidy(text, KEPT_TEXT) : undefined,
    textDigest: digestOf(text),
    shape: digestOf(parts.map(({ element: part, parent }) => part.localName + parent).join()),
    layout: digestOf(layoutOf(elements)),
    looks: kept,
    digests: written.map(digestOf),
    isPartial: found.length > MOST_PARTS || states.hasUnreadable || undefined,
  };
}

/** Unlike `innerHeight`, this holds while a phone's keyboard and address bar come and go. */
export const windowHeight = () =>
  document.compatMode === 'BackCompat' ? innerHeight : document.documentElement.clientHeight;

/**
 * Where an element would be if nothing were scrolled, and how far things are.
 * @param {Element} element
 * @returns {{place: Point, scroll: Point}}
 */
export function placeOf(element) {
  const { x, y } = boxOf(element);
  const scroll = { x: 0, y: 0 };
  let origin = { x: 0, y: 0 };
  for (const link of lineage(element)) {
    if (link !== element) Object.assign(scroll, { x: scroll.x + link.scrollLeft, y: scroll.y + link.scrollTop });
    const { position } = getComputedStyle(link);
    // A sticky box goes where scrolling takes it.
    if (position === 'sticky') origin = { x: 0, y: boxOf(link).y + scroll.y };
    if (position === 'sticky' || position === 'fixed') break;
  }
  return { place: { x: tenths(x + scroll.x - origin.x), y: tenths(y + scroll.y - origin.y) }, scroll };
}

/** @param {number} length */
const tenths = (length) => Math.round(length * 10) / 10;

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
