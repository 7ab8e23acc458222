const CONTROLS = 'button, summary, a[href]';

/** @param {Element} control */
const nameOf = (control) => `${control.localName} ${control.getAttribute('aria-label') ?? control.textContent}`;

/**
 * Draws a panel anew, and leaves the focus on the control of the same name, or else on the panel.
 * @param {HTMLElement} panel
 * @param {() => void} redraw
 * @param {boolean} [isSameSubject] False when a key that was meant for the old control must not press the new one.
 */
export function redrawInPlace(panel, redraw, isSameSubject = true) {
  const [hadFocus, focused] = [panel.matches(':focus-within'), panel.querySelector(':focus')];
  redraw();
  if (!hadFocus || panel.matches(':focus-within')) return;
  const controls = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll(CONTROLS)]);
  const twin = focused && isSameSubject ? controls.find((control) => nameOf(control) === nameOf(focused)) : null;
  twin?.focus({ preventScroll: true });
  if (!panel.matches(':focus-within')) panel.focus({ preventScroll: true });
}
