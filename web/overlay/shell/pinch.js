/** @import { Toolbar } from './toolbar.js' */

/**
 * Pinching shows part of the window, and what is fixed stays behind. This keeps the toolbar in view, at its size.
 * @param {Toolbar} toolbar
 * @param {AbortSignal} signal
 */
export function followPinch({ dock }, signal) {
  const follow = () => {
    const { scale = 1, offsetLeft = 0, offsetTop = 0 } = visualViewport ?? {};
    dock.style.transformOrigin = `${-dock.offsetLeft}px ${-dock.offsetTop}px`;
    dock.style.transform = scale > 1 ? `translate(${offsetLeft}px, ${offsetTop}px) scale(${1 / scale})` : '';
  };
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, follow, { signal });
  const resizes = new ResizeObserver(follow);
  resizes.observe(dock);
  dock.addEventListener('click', () => requestAnimationFrame(follow));
  signal.addEventListener('abort', () => resizes.disconnect());
}
