import { isOptionText, letterOf } from '../../common/ui/letter.js';
import { inEveryWindow } from './page-tree.js';
import { claim } from './shield.js';

/**
 * Listens for Alt+A in the page, its frames and the overlay.
 * @param {HTMLElement} overlayElement
 * @param {() => void} onPress
 * @param {AbortSignal} signal
 */
export function watchShortcut(overlayElement, onPress, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!isShortcut(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    onPress();
  };
  const options = { capture: true, signal };
  inEveryWindow((view) => view.addEventListener('keydown', onKey, options), signal);
  overlayElement.addEventListener('keydown', onKey, options);
  claim((event) => isShortcut(/** @type {KeyboardEvent} */ (event)), signal);
}

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  if (!event.altKey || event.ctrlKey || event.metaKey || event.repeat || letterOf(event) !== 'a') return false;
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  return !(isOptionText(event) && target.matches?.(':read-write'));
}
