// These functions run in the page.

/**
 * The middle and the box of the first element that is shown, stands still and matches, in the page or the overlay.
 * `name` is a pattern for its label or its text. With `mustBeOnTop`, a press there must also reach it.
 */
export async function find({ css, name, isInOverlay }, mustBeOnTop) {
  const root = isInOverlay ? document.querySelector('remarq-overlay')?.shadowRoot : document;
  const isNamed = (one) => !name || new RegExp(name).test(one.getAttribute('aria-label') ?? one.textContent.trim());
  const element = [...(root?.querySelectorAll(css) ?? [])].find((one) => isNamed(one) && one.checkVisibility());
  if (!element) return null;
  const measure = () => {
    const box = element.getBoundingClientRect().toJSON();
    return { ...box, x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  };
  const place = measure();
  if (!mustBeOnTop) return place;
  if (!element.contains(root.elementFromPoint(place.x, place.y))) {
    element.scrollIntoView({ block: 'center', behavior: 'instant' });
    return null;
  }
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return !element.disabled && JSON.stringify(measure()) === JSON.stringify(place) ? place : null;
}

/** Keeps uncaught errors, and those that the overlay logs, where a reload does not lose them. */
export function noteErrors() {
  const note = (...parts) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ''}${parts.map((part) => `${part} ${part?.stack ?? ''}`)}\n`;
  };
  addEventListener('error', (event) => note(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => note(event.reason));
  console.error = note;
}
