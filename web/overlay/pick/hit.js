import { holds } from '../shell/page-tree.js';

const ICON_SIZE = 48;

/** @param {PointerEvent} event */
export function elementUnder(event) {
  const hit = /** @type {Element | undefined} */ (event.composedPath().find((node) => 'localName' in node));
  if (!hit) return null;
  // A person who points at an icon means the icon, not one of its strokes.
  const drawing = hit.closest('svg');
  if (drawing && Math.max(drawing.clientWidth, drawing.clientHeight) <= ICON_SIZE) return drawing;
  // Disabled controls often have `pointer-events: none`, which hands the event to whatever is behind them.
  const disabled = [...hit.querySelectorAll(':disabled, [aria-disabled=true]')];
  return disabled.findLast((control) => holds(control.getBoundingClientRect(), event)) ?? hit;
}
