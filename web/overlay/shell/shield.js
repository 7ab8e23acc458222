// Keeps the page from hearing what happens in the overlay, so that its shortcuts, focus traps and
// "click outside" handlers stay quiet.

const RELAYED = `click mousedown pointerdown pointerover pointermove pointerup pointerout keydown keyup input focusin
  paste dragover drop`.split(/\s+/);
const SILENCED = `auxclick dblclick contextmenu mouseup mousemove mouseover mouseout mouseleave pointerleave
  touchstart touchmove touchend wheel keypress beforeinput textInput compositionstart compositionupdate compositionend
  copy cut selectstart dragenter dragleave focus blur focusout`.split(/\s+/);

/** @type {Set<(event: Event) => boolean>} */
const claims = new Set();

/**
 * Makes events on the page reach the overlay's listeners on the window, even if an earlier listener stops them.
 * @param {(event: Event) => boolean} test
 * @param {AbortSignal} signal
 */
export function claim(test, signal) {
  claims.add(test);
  signal.addEventListener('abort', () => claims.delete(test));
}

/**
 * Even capturing listeners of the page must miss these events, so they are stopped at the window, before they reach
 * the overlay either. Its own listeners get a copy that cannot leave the shadow root. Default actions, such as typing,
 * still come from the original.
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
export function shield(host, signal) {
  /** @type {WeakSet<Event>} */
  const arrived = new WeakSet();
  /** @param {Event & {relatedTarget?: unknown}} event */
  const isOurs = (event) =>
    event.composedPath().includes(host) || (event.relatedTarget === host && /(out|leave|blur)$/.test(event.type));
  /** @param {Event} event */
  const intercept = (event) => {
    arrived.add(event);
    if (!isOurs(event)) return;
    event.stopImmediatePropagation();
    const path = event.composedPath();
    const isRelayed = RELAYED.includes(event.type) && path.includes(host);
    if (isRelayed && !path[0].dispatchEvent(confined(event))) event.preventDefault();
  };
  for (const type of RELAYED) addEventListener(type, intercept, { capture: true, signal });
  for (const type of SILENCED) addEventListener(type, intercept, { capture: true, passive: true, signal });

  // Nothing can get ahead of listeners that the page put on the window first. They run, but to no effect.
  const types = new Set([...RELAYED, ...SILENCED]);
  /** @param {Event} event */
  const isEarly = (event) => event.currentTarget === window && types.has(event.type) && !arrived.has(event);
  const isShielded = (/** @type {Event | undefined} */ event) => event !== undefined && isEarly(event) && isOurs(event);
  /** @param {Event} event */
  const keepGoing = (event) => {
    if (!isEarly(event) || !(isOurs(event) || [...claims].some((test) => test(event)))) return false;
    event.stopPropagation();
    return true;
  };
  skipWhen(Event.prototype, 'stopImmediatePropagation', keepGoing, signal);
  for (const name of ['preventDefault', 'returnValue']) skipWhen(Event.prototype, name, isShielded, signal);
  for (const name of ['focus', 'blur']) skipWhen(HTMLElement.prototype, name, () => isShielded(window.event), signal);
  // Such listeners see the host as the target, and most leave alone what is typed into something editable.
  Object.defineProperty(host, 'isContentEditable', { get: () => isShielded(window.event) });
}

/**
 * Makes a method or a setter do nothing in some calls, until the signal aborts.
 * @param {object} prototype
 * @param {string} name
 * @param {(self: any) => boolean} isSkipped
 * @param {AbortSignal} signal
 */
function skipWhen(prototype, name, isSkipped, signal) {
  const described = () => Object.getOwnPropertyDescriptor(prototype, name) ?? {};
  const original = described();
  const part = original.value ? 'value' : 'set';
  if (!original[part]) return;
  const guarded = new Proxy(original[part], {
    apply: (act, self, given) => (!signal.aborted && isSkipped(self) ? undefined : Reflect.apply(act, self, given)),
  });
  Reflect.defineProperty(prototype, name, { [part]: guarded });
  signal.addEventListener('abort', () => {
    // The page may have wrapped it in turn.
    if (described()[part] === guarded) Reflect.defineProperty(prototype, name, original);
  });
}

/** @param {Event} event */
function confined(event) {
  const init = new Proxy(event, { get: (source, key) => (key === 'composed' ? false : Reflect.get(source, key)) });
  const copy = new /** @type {typeof Event} */ (event.constructor)(event.type, init);
  if (!copy.composed) return copy;
  // Firefox lets every keyboard event out of a shadow root, so there a plain one takes its fields.
  const plain = new Event(event.type, init);
  for (const key in event) if (!(key in plain)) Reflect.set(plain, key, Reflect.get(event, key));
  return plain;
}
