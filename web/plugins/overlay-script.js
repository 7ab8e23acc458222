export const OVERLAY = '/__remarq/overlay.js';
/** Where the routes take a page of another origin. */
const OTHER_ORIGINS = '/__remarq/other-origins';

/**
 * Code that adds the overlay, for a module that every page runs. The tag is removed at once, so hydration never meets it.
 * @param {string} [address] An expression for the overlay's address.
 */
export const addOverlay = (address = `'${OVERLAY}'`) => `
;if (typeof document !== 'undefined') {
  const script = Object.assign(document.createElement('script'), { type: 'module', src: ${address} });
  script.nonce = document.querySelector('[nonce]')?.nonce ?? '';
  document.head.appendChild(script).remove();
}
`;

/**
 * The page may come from a backend, so the overlay is asked of the server that sent the running module. If that is a
 * proxy, which shows in its port, it may forward nothing but the dev server's base path.
 * @param {string} moduleUrl An expression for the running module's address.
 * @param {{port?: number, base?: string}} server
 */
export function besideModule(moduleUrl, { port, base = '/' }) {
  const prefix = JSON.stringify(port && base.startsWith('/') ? base.replace(/\/$/, '') : '');
  const folder = `(origin === location.origin ? '' : '${OTHER_ORIGINS}')`;
  return `(({ origin, port }) => origin + (port === '${port}' ? '' : ${prefix}) + ${folder} + '${OVERLAY}')(new URL(${moduleUrl}))`;
}
