// Keeps the page from hearing what happens in the overlay, so that its shortcuts, focus traps and
// "click outside" handlers stay quiet.

const RELAYED = `click mousedown pointerdown pointerover pointermove pointerup pointerout keydown keyup input focusin
  paste dragover drop`.split(/\s+/);
const SILENCED = `auxclick dblclick contextmenu mouseup mousemove mouseover mouseout mouseleave pointerleave
  touchstart touchmove touchend wheel keypress beforeinput compositionstart compositionupdate compositionend copy cut
  dragenter dragleave focus blur focusout`.split(/\s+/);

/**
 * Even capturing listeners of the page must miss these events, so they are stopped at the window, before they reach
 * the overlay either. Its own listeners get a copy that cannot leave the shadow root. Default actions, such as typing,
 * still come from the original.
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
export function shield(host, signal) {
  /** @param {Event} event */
  const intercept = (event) => {
    const path = event.composedPath();
    if (path.includes(host)) {
      event.stopImmediatePropagation();
      if (RELAYED.includes(event.type) && !path[0].dispatchEvent(confined(event))) event.preventDefault();
    } else if (/** @type {FocusEvent} */ (event).relatedTarget === host && /(out|leave|blur)$/.test(event.type)) {
      event.stopImmediatePropagation();
    }
  };
  for (const type of RELAYED) addEventListener(type, intercept, { capture: true, signal });
  for (const type of SILENCED) addEventListener(type, intercept, { capture: true, passive: true, signal });
}

/** @param {Event} event */
function confined(event) {
  const init = new Proxy(event, { get: (source, key) => (key === 'composed' ? false : Reflect.get(source, key)) });
  return new /** @type {typeof Event} */ (event.constructor)(event.type, init);
}
