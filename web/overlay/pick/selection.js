import { isReadable, tidy } from '../fingerprint/text.js';

const QUOTE_LIMIT = 1000;
const TEXT_REACH_PX = 4;

/**
 * The text that is selected in an element, by the same rules as all that is captured.
 * @param {Element} element
 */
export function quoteIn(element) {
  const selection = element.ownerDocument.getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  if (!range.intersectsNode(element)) return undefined;

  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let text = '';
  for (let node = walker.nextNode(); node && text.length < QUOTE_LIMIT * 3; node = walker.nextNode()) {
    if (!range.intersectsNode(node) || !isReadable(node.parentElement)) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    text += /** @type {Text} */ (node).data.slice(start, node === range.endContainer ? range.endOffset : undefined);
  }
  return tidy(text, QUOTE_LIMIT) || undefined;
}

/**
 * @param {Document} within
 * @param {{x: number, y: number}} point
 * @returns {{offsetNode: Node, offset: number} | null}
 */
function caretAt(within, { x, y }) {
  if (within.caretPositionFromPoint) return within.caretPositionFromPoint(x, y);
  // WebKit has only this older form.
  const range = within.caretRangeFromPoint(x, y);
  return range && { offsetNode: range.startContainer, offset: range.startOffset };
}

/**
 * The browser's caret goes to the nearest text from anywhere, so the lines themselves are measured.
 * @param {Document} within
 * @param {{x: number, y: number}} point
 */
export function isOnText(within, { x, y }) {
  const node = caretAt(within, { x, y })?.offsetNode;
  if (node?.nodeType !== Node.TEXT_NODE) return false;
  const range = within.createRange();
  range.selectNodeContents(node);
  const isNear = (/** @type {DOMRect} */ line) =>
    Math.max(line.left - x, x - line.right, line.top - y, y - line.bottom) <= TEXT_REACH_PX;
  return [...range.getClientRects()].some(isNear);
}

/**
 * Selects as a drag would. The picker keeps presses from the page, and with them the browser's own selecting.
 * @param {Document} within
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @returns {Element | null} What holds all of the selection.
 */
export function selectBetween(within, from, to) {
  const [start, end] = [from, to].map((point) => caretAt(within, point));
  const selection = within.getSelection();
  if (!selection || start?.offsetNode.nodeType !== Node.TEXT_NODE || end?.offsetNode.nodeType !== Node.TEXT_NODE)
    return null;
  selection.setBaseAndExtent(start.offsetNode, start.offset, end.offsetNode, end.offset);
  if (selection.isCollapsed) return null;
  const holder = selection.getRangeAt(0).commonAncestorContainer;
  return holder.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (holder) : holder.parentElement;
}
