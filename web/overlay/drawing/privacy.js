// What no picture shows: the values of fields, and the text that a fingerprint would mask.

import { MASKED } from '../../common/review/places.js';
import { mask } from '../fingerprint/mask.js';
import { notedEntries } from '../runtime/fields.js';
import { boxOf, toPageBox } from '../shell/boxes.js';
import { allRoots } from '../shell/page-tree.js';

/** @typedef {[start: number, end: number]} Span */

export const BUTTON_TYPES = ['button', 'submit', 'reset', 'image'];
const WIDGETS = '[role=combobox], [role=textbox], [role=searchbox], [role=spinbutton]';

/** A shorter value turns up in other words by chance. */
const SHORTEST_ECHO = 4;

/**
 * The private parts of some text nodes. They are read as one text, since an address can be spread over several.
 * @param {Text[]} nodes In the page's order.
 * @returns {Span[][]} For each node.
 */
export function privateSpans(nodes) {
  let whole = '';
  const starts = nodes.map((node, index) => {
    if (index && blockOf(node) !== blockOf(nodes[index - 1])) whole += ' ';
    whole += node.data;
    return whole.length - node.length;
  });
  const isHidden = new Uint8Array(whole.length);
  for (const [start, end] of [...maskedIn(whole), ...echoesIn(whole)]) isHidden.fill(1, start, end);

  return nodes.map((node, index) => {
    const own = isHidden.subarray(starts[index], starts[index] + node.length);
    // Joined to its neighbours, a secret can lose the edges by which it is known.
    for (const [start, end] of maskedIn(node.data)) own.fill(1, start, end);
    if (isEntered(node) && node.data.trim()) own.fill(1);
    return [...own.join('').matchAll(/1+/g)].map((run) => [run.index, run.index + run[0].length]);
  });
}

/**
 * @param {Text} node
 * @param {Span} span
 */
export function boxesOfSpan(node, [start, end]) {
  const range = node.ownerDocument.createRange();
  range.setStart(node, Math.min(start, node.length));
  range.setEnd(node, Math.min(end, node.length));
  return [...range.getClientRects()];
}

/** Where the page shows anything private, for a picture that the browser took. */
export function privateBoxes() {
  return allRoots().flatMap((root) => {
    const fields = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll('input, textarea, select')]);
    const filled = fields.filter(({ value, type }) => value && !BUTTON_TYPES.includes(type));
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    /** @type {Text[]} */
    const nodes = [];
    while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
    const shown = nodes.filter((node) => !node.parentElement?.matches('script, style'));
    const texts = privateSpans(shown).flatMap((spans, index) => {
      const node = shown[index];
      return spans.flatMap((span) => boxesOfSpan(node, span)).map((box) => toPageBox(box, node.ownerDocument));
    });
    return [...filled.map(boxOf), ...texts];
  });
}

/** @param {Text} node */
const isEntered = ({ parentElement }) => Boolean(parentElement?.isContentEditable || parentElement?.closest(WIDGETS));

/** @param {Text} node */
function blockOf(node) {
  let block = node.parentElement;
  while (block && getComputedStyle(block).display === 'inline') block = block.parentElement;
  return block;
}

/**
 * Masking keeps the text between secrets, so whatever lies between those pieces is one.
 * @param {string} text
 * @returns {Span[]}
 */
function maskedIn(text) {
  const [first, ...kept] = mask(text).split(MASKED);
  let start = first.length;
  return kept.map((piece, index) => {
    const found = index === kept.length - 1 ? text.length - piece.length : text.indexOf(piece, start + 1);
    /** @type {Span} */
    const span = [start, found < 0 ? text.length : found];
    start = span[1] + piece.length;
    return span;
  });
}

/**
 * Where the page repeats what was typed into it.
 * @param {string} text
 */
function echoesIn(text) {
  const values = notedEntries().texts.flatMap((entry) => entry.split('\n').map((line) => line.trim()));
  /** @type {Span[]} */
  const spans = [];
  for (const value of new Set(values.filter(({ length }) => length >= SHORTEST_ECHO))) {
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) spans.push([at, at + value.length]);
  }
  return spans;
}
