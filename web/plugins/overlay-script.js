export const OVERLAY = '/__remarq/overlay.js';

/** Adds the overlay from a module that every page runs. The tag is removed at once, so hydration never meets it. */
export const ADD_OVERLAY = `
;if (typeof document !== 'undefined') {
  const script = Object.assign(document.createElement('script'), { type: 'module', src: '${OVERLAY}' });
  script.nonce = document.querySelector('[nonce]')?.nonce ?? '';
  document.head.appendChild(script).remove();
}
`;
