/** @import { ExportFormat, OpenLink } from '../common/wire/types.js' */
/** @import { Options } from './shell/options.js' */
import { chosenTheme } from '../common/wire/storage.js';
import { Overlay } from './app.js';

/** @type {Options} */
const DEFAULTS = {
  theme: chosenTheme.read() ?? 'auto',
  position: 'bottom-right',
  shortcuts: true,
  submitFlow: false,
  dataAttribute: 'data-annotate',
  classFilter: () => true,
};

/**
 * Starts the overlay and offers `window.Remarq`.
 * @param {OpenLink} openLink
 */
export function install(openLink) {
  try {
    if (!coveredAlready()) offerApi(openLink);
    // If this is the tour's frame, the overlay outside has work for it.
    else window.frameElement?.dispatchEvent(new CustomEvent('remarq-guest', { detail: loadGuest }));
  } catch (error) {
    // An uncaught error would reach the page's own handlers, and its framework's error screen.
    console.error('remarq could not start its overlay.', error);
  }
}

/** @param {OpenLink} openLink */
function offerApi(openLink) {
  /** @type {Overlay | null} */
  let overlay = null;
  const running = () => {
    if (!overlay) throw new Error('The remarq overlay was destroyed. Call Remarq.init() first.');
    return overlay;
  };

  const Remarq = {
    /** @param {Partial<Options>} [options] */
    init(options) {
      overlay?.destroy();
      overlay = new Overlay(openLink, { ...DEFAULTS, ...options });
    },
    destroy() {
      overlay?.destroy();
      overlay = null;
    },
    /** @param {string} token */
    pair: (token) => running().client.link.pair(token),
    /** @param {string} [route] */
    getAnnotations: (route) =>
      running()
        .client.allAnnotations()
        .filter((annotation) => route === undefined || annotation.route === route)
        .map((annotation) => structuredClone(annotation)),
    submitDrafts: () => running().submitDrafts(),
    /** @param {Options['theme']} theme */
    setTheme: (theme) => running().layer.setTheme(theme),
    copy: async (/** @type {ExportFormat} */ format = 'md') =>
      (await transfer()).copy(running().client.link, running().layer, format),
    export: async (/** @type {ExportFormat} */ format = 'json') =>
      (await transfer()).save(running().client.link, format),
    import: (/** @type {Blob} */ file) => running().client.link.import(file),
  };
  Object.assign(window, { Remarq });
  Remarq.init();
}

const loadGuest = () => import('./tour/guest.js');
const transfer = () => import('./shell/transfer.js');

/** One overlay serves a page and its same-origin frames. A frame can load first, so the script tag counts too. */
function coveredAlready() {
  if (Object.hasOwn(window, 'Remarq')) return true;
  for (let frame = window.frameElement; frame; frame = frame.ownerDocument.defaultView?.frameElement ?? null) {
    if (frame.ownerDocument.querySelector('remarq-overlay, script[src$="remarq/overlay.js"]')) return true;
  }
  return false;
}
