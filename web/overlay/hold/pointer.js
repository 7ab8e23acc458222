// Scripts close a hover menu when they hear that the pointer has left.

import { HOST_TAG, lineage, rootOf } from '../shell/page-tree.js';

const FAMILIES = /** @type {const} */ (['pointer', 'mouse']);
const STEPS = ['over', 'enter', 'move', 'out', 'leave'];

/**
 * Keeps the pointer's moves from the page. At the end, the page hears of them as one.
 * @param {Element} element
 * @param {AbortSignal} signal
 */
export function mutePointer(element, signal) {
  const before = hoveredNear(element);
  // Not immediate: the picker listens on the window too. A drag is the person using the page.
  const mute = (/** @type {Event} */ event) => /** @type {MouseEvent} */ (event).buttons || event.stopPropagation();
  const listening = new AbortController();
  for (const view of new Set(lineage(element).map((link) => link.ownerDocument.defaultView))) {
    for (const type of FAMILIES.flatMap((family) => STEPS.map((step) => family + step))) {
      view?.addEventListener(type, mute, { capture: true, signal: listening.signal });
    }
  }
  signal.addEventListener('abort', () => {
    listening.abort();
    tellMove(before, hoveredNear(element));
  });
}

/**
 * @param {Element} element
 * @returns {Element[]} Innermost first.
 */
function hoveredNear(element) {
  const roots = [element.isConnected ? rootOf(element) : element.ownerDocument, element.ownerDocument, document];
  const hovered = roots.map((root) => [...root.querySelectorAll(':hover')].at(-1)).find(Boolean);
  return lineage(hovered ?? null).filter((link) => link.localName !== HOST_TAG);
}

/**
 * @param {Element[]} from
 * @param {Element[]} to
 */
function tellMove(from, to) {
  if (from[0] === to[0]) return;
  const [left, entered] = [from.filter((one) => !to.includes(one)), to.filter((one) => !from.includes(one))];
  for (const family of FAMILIES) {
    /** @type {(targets: Element[], step: string, relatedTarget: Element | undefined, bubbles: boolean) => void} */
    const tell = (targets, step, relatedTarget, bubbles) => {
      const init = { bubbles, composed: bubbles, relatedTarget, pointerType: 'mouse', isPrimary: true };
      const Kind = family === 'pointer' ? PointerEvent : MouseEvent;
      for (const target of targets) target.dispatchEvent(new Kind(family + step, init));
    };
    tell(from.slice(0, 1), 'out', to[0], true);
    tell(left, 'leave', to[0], false);
    tell(to.slice(0, 1), 'over', from[0], true);
    tell(entered.toReversed(), 'enter', from[0], false);
  }
}
