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
 * proxy, which shows in its port, it may forward nothing but the dev server's base path, under another host's name.
 * @param {string} moduleUrl An expression for the running module's address.
 * @param {{port?: number, base?: string}} server
 */
export function besideModule(moduleUrl, { port, base = '/' }) {
  const prefix = base.startsWith('/') ? base.replace(/\/$/, '') : '';
  const direct = `origin === location.origin ? '' : '${OTHER_ORIGINS}'`;
  const folder = port ? `port !== '${port}' ? ${JSON.stringify(prefix + OTHER_ORIGINS)} : ${direct}` : direct;
  return `(({ origin, port }) => origin + (${folder}) + '${OVERLAY}')(new URL(${moduleUrl}))`;
}
