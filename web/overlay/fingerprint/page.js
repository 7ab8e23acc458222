// What the page as a whole was like at the pick.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
import { storyAt } from '../../common/review/places.js';
import { digestOfLoss, SEARCH_LIMIT } from '../shell/address.js';
import { boxOf, fillsWindow } from '../shell/boxes.js';
import { lineage } from '../shell/page-tree.js';
import { entryFile } from '../shell/route.js';
import { namesAnchor } from '../shell/same-page.js';
import { tidy } from './text.js';

const LANGUAGE_LIMIT = 35;

const HALF = 128;

/**
 * @param {Element} element
 * @returns {Fingerprint['page']}
 */
export function pageOf(element) {
  const chain = lineage(element);
  const language = chain.find((link) => link.hasAttribute('lang'))?.getAttribute('lang');
  const search = tidy(location.search, SEARCH_LIMIT);
  return {
    origin: location.origin,
    search,
    digest: digestOfLoss(location.search, search),
    isAnchor: location.hash ? namesAnchor(location.hash) : undefined,
    entry: entryFile(),
    story: shownStory(),
    title: tidy(document.title),
    lang: language?.trim().slice(0, LANGUAGE_LIMIT) || undefined,
    colorScheme: isDark(chain) ? 'dark' : 'light',
  };
}

/** The story that Storybook's frame shows, with what its index says of it. */
function shownStory() {
  const id = storyAt(location.pathname, location.search);
  if (!id) return undefined;
  const entry = Reflect.get(window, '__STORYBOOK_PREVIEW__')?.storyStoreValue?.storyIndex?.entries?.[id];
  return entry ? { id, title: tidy(entry.title), name: tidy(entry.name), file: tidy(entry.importPath) } : { id };
}

/**
 * An element's box in the top document, wherever that is scrolled to.
 * @param {Element} element
 */
export function pageBoxOf(element) {
  const { x, y, width, height } = boxOf(element);
  const [left, top] = [x + scrollX, y + scrollY];
  // Whole pixels would put edges that are in line one apart.
  const fine = (/** @type {number} */ length) => Math.round(length * 100) / 100;
  return { x: fine(left), y: fine(top), width: fine(width), height: fine(height) };
}

/**
 * @param {Document} page This one, or a copy of it in a frame.
 * @returns {'light' | 'dark'}
 */
export function schemeOf(page) {
  const { clientWidth, clientHeight } = page.documentElement;
  const atCentre = page.elementsFromPoint(clientWidth / 2, clientHeight / 2);
  return isDark(atCentre, page) ? 'dark' : 'light';
}

/**
 * Apps switch themes in many ways, and many ignore the system's, so only the paint tells.
 * @param {Element[]} chain An element and all around it.
 */
function isDark(chain, page = document) {
  const body = page.body ?? page.documentElement;
  // A dialog's portal is outside the app's root, which may be what is painted.
  const backdrops = [...chain, ...body.children].filter((link) => link !== body && fillsWindow(link, page));
  const inner = backdrops.filter((link) => link !== page.documentElement);
  for (const backdrop of [...inner, body, page.documentElement]) {
    const { backgroundColor, backgroundImage, color } = getComputedStyle(backdrop);
    const paint = measure(backgroundColor);
    if (paint.isOpaque) return paint.lightness < HALF;
    if (backgroundImage !== 'none') return measure(color).lightness >= HALF;
  }
  return measure(getComputedStyle(body).color).lightness >= HALF;
}

/** @param {string} color In any colour space, which a canvas converts. */
function measure(color) {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) return { isOpaque: false, lightness: 0 };
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  return { isOpaque: alpha > 240, lightness: 0.3 * red + 0.59 * green + 0.11 * blue };
}
