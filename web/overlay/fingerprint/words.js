// The words that an element shows, each as one author wrote it, so that the server can look for them in the files.

/** @import { Point, Words } from '../../common/wire/fingerprint.js' */

import { boxOf, holds } from '../shell/boxes.js';
import { isReadable, tidy, wholeText } from './text.js';

const MOST_ENTRIES = 12;
const ENTRY_LIMIT = 300;
/** All entries together. The first is always whole. */
const BUDGET = 1000;
const MOST_ELEMENTS = 300;
/** @type {[attribute: string, as: Words['as']][]} */
const SPOKEN_ATTRIBUTES = [
  ['aria-label', 'label'],
  ['placeholder', 'placeholder'],
  ['alt', 'alt'],
  ['title', 'title'],
];
const CAPTIONED = 'input:is([type=submit], [type=button], [type=reset])';

/**
 * The element's own words and those that were clicked, then those of its descendants.
 * @param {Element} element
 * @param {Point} point In the top page's viewport.
 * @returns {Words[]}
 */
export function wordsOf(element, point) {
  const inside = [...element.querySelectorAll('*')].slice(0, MOST_ELEMENTS);
  const shown = inside.filter((part) => part.checkVisibility() || getComputedStyle(part).display === 'contents');
  const clicked = shown.filter((part) => holds(boxOf(part), point)).reverse();

  /** @type {Map<string, Words>} */
  const entries = new Map();
  let room = BUDGET;
  for (const part of new Set([element, ...clicked, ...shown])) {
    for (const entry of ownWords(part)) {
      const key = `${entry.as} ${entry.text}`;
      if (entries.has(key) || entries.size === MOST_ENTRIES || entry.text.length > room) continue;
      entries.set(key, part === element ? entry : { ...entry, inner: true, ...stampOf(part) });
      room -= entry.text.length;
    }
  }
  return [...entries.values()];
}

/**
 * It ties a descendant's words to the very tag that shows them.
 * @param {Element} element
 */
export const stampOf = (element) => ({
  sourceLocation: element.getAttribute('data-remarq-source') ?? undefined,
  dataDs: element.getAttribute('data-ds') ?? undefined,
});

/**
 * @param {Element} element
 * @returns {Words[]}
 */
function ownWords(element) {
  if (!isReadable(element.parentElement)) return [];
  const texts = isReadable(/** @type {HTMLElement} */ (element)) ? textRuns(element).map(textIn) : [];
  /** @type {Words[]} */
  const entries = texts.map((text) => ({ text: tidy(text, ENTRY_LIMIT), as: 'text' }));
  const kept = entries.filter(({ text }) => text && !isPartOfSecret(text, element));
  const attributes = [...SPOKEN_ATTRIBUTES];
  if (element.matches(CAPTIONED)) attributes.unshift(['value', 'value']);
  for (const [name, as] of attributes) kept.push({ text: tidy(element.getAttribute(name) ?? '', ENTRY_LIMIT), as });
  return kept.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

/**
 * Frameworks make a node of each interpolation, and put comments between them.
 * @param {Element} element
 */
export function textRuns(element) {
  /** @type {Text[][]} */
  const runs = [[]];
  for (const node of element.childNodes) {
    if (runs.length > MOST_ELEMENTS) break;
    if (node.nodeType === Node.TEXT_NODE) runs[runs.length - 1].push(/** @type {Text} */ (node));
    else if (node.nodeType === Node.ELEMENT_NODE) runs.push([]);
  }
  return runs;
}

/** @param {Text[]} run */
export const textIn = (run) => run.map((node) => node.data).join('');

/**
 * A card number in four boxes is a secret only when they are read together.
 * @param {string} text
 * @param {Element} element
 */
export function isPartOfSecret(text, element) {
  if (/\s/.test(text)) return false;
  const around = wholeText(element.parentElement ?? element);
  return around.includes(text) && !tidy(around, around.length).includes(text);
}
