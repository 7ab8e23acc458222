// How a container arranges what is in it.

import { HOST_TAG } from '../shell/page-tree.js';

/**
 * Such as `grid, gap 8px`. The usual flow of blocks and lines has no name.
 * @param {Element} element
 */
export function layoutOf(element) {
  const { display, flexDirection, flexWrap, rowGap, columnGap, columnCount } = getComputedStyle(element);
  if (/^table-(?:row|\w+-group)$/.test(display)) return display === 'table-row' ? 'table row' : 'table';
  const kind = /flex|grid/.exec(display)?.[0] ?? (columnCount === 'auto' ? undefined : 'columns');
  if (!kind) return undefined;
  const isFlex = kind === 'flex';
  const [row, column] = [rowGap, columnGap].map((gap) => (gap === 'normal' ? '0px' : gap));
  const gap = row === column ? row : `${row} ${column}`;
  const parts = [
    isFlex && flexDirection !== 'row' ? `flex ${flexDirection}` : kind,
    isFlex && flexWrap !== 'nowrap' && 'wrap',
    gap !== '0px' && `gap ${gap}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/**
 * Whether a container has several things to arrange.
 * @param {Element} element
 */
export const holdsSeveral = (element) => getComputedStyle(element).display !== 'contents' && itemsIn(element) > 1;

/**
 * @param {Element} element
 * @returns {number} Counted up to two.
 */
function itemsIn(element) {
  let count = 0;
  for (const node of (element.shadowRoot ?? element).childNodes) {
    const child = /** @type {Element} */ (node);
    if (node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim()) count++;
    if (node.nodeType === Node.ELEMENT_NODE && child.localName !== HOST_TAG) {
      const { display } = getComputedStyle(child);
      count += display === 'contents' ? itemsIn(child) : Number(display !== 'none');
    }
    if (count > 1) break;
  }
  return count;
}
