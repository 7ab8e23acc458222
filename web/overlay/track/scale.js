// How large a CSS pixel of an element is drawn. Computed styles are in those pixels, and measured boxes are not.

import { lineageInDocument } from '../shell/relatives.js';

/**
 * Through zoom, transforms and view boxes.
 * @param {Element} element
 * @returns {{x: number, y: number}} In pixels of its own document's window.
 */
export function scaleOf(element) {
  const drawn = /** @type {SVGGraphicsElement} */ (element);
  const matrix = drawn.ownerSVGElement && drawn.getScreenCTM?.();
  if (matrix) return stretchOf(matrix);

  const zoom = element.currentCSSZoom ?? 1;
  const total = { x: zoom, y: zoom };
  for (const link of lineageInDocument(element)) {
    const { transform, scale, display } = getComputedStyle(link);
    if (display === 'contents' || (display === 'inline' && !link.matches('img, svg, canvas, video, iframe'))) continue;
    const stretch = stretchOf(new DOMMatrix(transform.startsWith('matrix') ? transform : 'none'));
    const [x = 1, y = x] = scale === 'none' ? [] : scale.split(' ').map(Number);
    total.x *= stretch.x * Math.abs(x);
    total.y *= stretch.y * Math.abs(y);
    // The top layer is outside its ancestors' transforms.
    if (link.matches(':modal, :popover-open')) break;
  }
  return total;
}

/** @param {DOMMatrix} matrix */
const stretchOf = ({ a, b, c, d }) => ({ x: Math.hypot(a, b), y: Math.hypot(c, d) });
