import { h } from './dom.js';

/**
 * @param {Promise<string>} coming Safari takes a text only during the press, but lets that be the promise of one.
 * @param {HTMLElement} near Where a field can be put that may have the focus.
 * @returns {Promise<boolean>} Whether the browser took it. Rejects when the text does not come.
 */
export async function copyText(coming, near) {
  const blob = coming.then((text) => new Blob([text], { type: 'text/plain' }));
  // Plain-http pages, such as a phone's preview, have no `navigator.clipboard`.
  const write = async () => navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  const isTaken = write().then(
    () => true,
    () => false,
  );
  await blob;
  if (await isTaken) return true;

  const root = /** @type {Document | ShadowRoot} */ (near.getRootNode());
  const focused = /** @type {HTMLElement | null} */ (root.activeElement ?? document.activeElement);
  const holder = near.appendChild(h('textarea', { class: 'unseen', readonly: true }, await coming));
  holder.focus({ preventScroll: true });
  holder.select();
  const isCopied = document.execCommand('copy');
  focused?.focus({ preventScroll: true });
  holder.remove();
  return isCopied;
}
