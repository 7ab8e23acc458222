// Ways through the page's tree that no page needs before it is used.

import { allRoots, HOST_TAG, innerRoot, lineage } from './page-tree.js';

/** @param {string} selector Looked for in every shadow root and frame too. */
export const queryAll = (selector) => allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);

/** @param {Element} element */
export const lineageInDocument = (element) =>
  lineage(element).filter((link) => link.ownerDocument === element.ownerDocument);

/** @param {Element} element Those in its shadow root come first. */
export const allChildren = (element) => [...(element.shadowRoot?.children ?? []), ...element.children];

/** @param {Element} element */
export const hasOwnText = (element) =>
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());

/**
 * The children that have a box, through shadow roots, frames and `display: contents`.
 * @param {Element} element
 * @returns {Element[]}
 */
export function drawnChildren(element) {
  const children = [...(innerRoot(element)?.children ?? []), ...element.children];
  return children.flatMap((child) => {
    if (child.localName === HOST_TAG) return [];
    return child.getClientRects().length ? [child] : drawnChildren(child);
  });
}
