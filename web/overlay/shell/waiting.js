/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const LONGEST_WAIT_MS = 1500;

/** Once the page has loaded and has nothing to do. One that never gets there is not waited for long. */
export async function whenIdle() {
  const loaded = new Promise((resolve) => addEventListener('load', resolve, { once: true }));
  if (document.readyState !== 'complete') await Promise.race([loaded, pause(LONGEST_WAIT_MS)]);
  if ('requestIdleCallback' in window) await new Promise((go) => requestIdleCallback(go, { timeout: LONGEST_WAIT_MS }));
}
