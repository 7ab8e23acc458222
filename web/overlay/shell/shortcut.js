import { inEveryWindow } from './page-tree.js';

/**
 * Listens for Alt+A in the page, its frames and the overlay.
 * @param {HTMLElement} overlayElement
 * @param {() => void} onPress
 * @param {AbortSignal} signal
 */
export function watchShortcut(overlayElement, onPress, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.code !== 'KeyA' || !event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    // On a Mac, Option+A types a letter.
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    if (event.key !== 'a' && target.matches?.(':read-write')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    onPress();
  };
  const options = { capture: true, signal };
  inEveryWindow((view) => view.addEventListener('keydown', onKey, options), signal);
  overlayElement.addEventListener('keydown', onKey, options);
}
