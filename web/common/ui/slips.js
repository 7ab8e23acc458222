// A control that has just appeared must not get a press that was meant for what stood there before.

/** Presses this close together are one gesture, and nobody has read anything between them. */
export const SLIP_MS = 500;

/**
 * Drops the second click of a double click, a doubled Enter, and clicks on a disarmed control.
 * @param {HTMLElement} area
 */
export function refuseSlips(area) {
  const refuse = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const control = /** @type {Element} */ (event.target).closest('button');
    if (control && (event.detail > 1 || control.ariaDisabled)) refuse(event);
  };
  let lastEnterAt = -Infinity;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const isEnter = event.key === 'Enter' && !event.shiftKey;
    if (isEnter && (event.repeat || event.timeStamp - lastEnterAt < SLIP_MS)) refuse(event);
    const isOnButton = /** @type {Element} */ (event.target).matches('button');
    lastEnterAt = isEnter && isOnButton ? event.timeStamp : -Infinity;
  };
  area.addEventListener('click', onClick, { capture: true });
  area.addEventListener('keydown', onKey, { capture: true });
}

/**
 * Keeps a control inside such an area from being pressed until a moment has passed.
 * @param {HTMLElement} control
 * @param {number} since
 */
export function disarm(control, since) {
  const left = Math.min(since + SLIP_MS - Date.now(), SLIP_MS);
  if (left <= 0) return;
  control.ariaDisabled = 'true';
  setTimeout(() => control.removeAttribute('aria-disabled'), left);
}
