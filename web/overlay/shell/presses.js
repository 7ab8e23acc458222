// Notes which press made each dialog or menu appear. By the time of a pick inside it, nothing else tells.
import { currentRoute } from './route.js';

const OPENABLE = `dialog, [popover], [role$=dialog], [role=menu], [role=listbox], [class*=modal i], [class*=dialog i],
  [class*=drawer i], [class*=menu i], [class*=dropdown i], [class*=popover i]`;
/** What appears later than this may have another cause. */
const EFFECT_MS = 1000;

/** @type {WeakMap<Element, Element[]>} For each, the pressed element and those around it. */
export const presses = new WeakMap();

/** @param {AbortSignal} signal */
export function watchPresses(signal) {
  let settle = () => {};
  /** @param {Event} event */
  const note = (event) => {
    settle();
    const path = event.composedPath().filter((node) => node instanceof Element);
    const isTyping =
      'key' in event && (!/^(Enter| |ArrowDown)$/.test(`${event.key}`) || path[0]?.matches(':read-write'));
    if (isTyping || !path[0]) return;
    const roots = [...new Set([document, /** @type {ShadowRoot} */ (path[0].getRootNode())])];
    const shown = () =>
      roots
        .flatMap((root) => [...root.querySelectorAll(OPENABLE)])
        .filter((one) => one.checkVisibility({ visibilityProperty: true }));
    const [before, route] = [new Set(shown()), currentRoute()];
    const timer = setTimeout(() => settle(), EFFECT_MS);
    settle = () => {
      settle = () => {};
      clearTimeout(timer);
      if (route === currentRoute()) for (const one of shown()) if (!before.has(one)) presses.set(one, path);
    };
  };
  for (const type of ['pointerdown', 'click', 'keydown']) addEventListener(type, note, { capture: true, signal });
}
