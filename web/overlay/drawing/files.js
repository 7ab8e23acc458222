// An SVG image may load nothing, so fonts and images go inside it. Only the page's own origin is asked for them.

export const URL_VALUE = /url\("((?:\\.|[^"\\])*)"\)/g;
const FETCH_WAIT_MS = 4000;
const MOST_BYTES = 8 * 1024 * 1024;

/**
 * @param {string} address
 * @returns {Promise<string | null>} Null when it cannot be had.
 */
export async function dataUrlOf(address) {
  if (address.startsWith('data:')) return address;
  try {
    if (new URL(address).origin !== location.origin) return null;
    const response = await fetch(address, { mode: 'same-origin', signal: AbortSignal.timeout(FETCH_WAIT_MS) });
    const blob = await response.blob();
    // A dev server answers a missing file with its page.
    if (!response.ok || blob.size > MOST_BYTES || blob.type.startsWith('text/html')) return null;
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    await new Promise((resolve) => reader.addEventListener('loadend', resolve));
    return /** @type {string | null} */ (reader.result);
  } catch {
    return null;
  }
}
