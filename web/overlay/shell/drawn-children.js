import { HOST_TAG, innerRoot } from './page-tree.js';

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
