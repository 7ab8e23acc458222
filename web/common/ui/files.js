// The elements here never join the document, so the page does not hear their clicks.
import { h } from './dom.js';

/**
 * @param {string} accept
 * @param {(files: File[]) => unknown} onChosen
 * @param {boolean} [multiple]
 */
export function chooseFiles(accept, onChosen, multiple = false) {
  const input = h('input', { type: 'file', accept, multiple });
  input.addEventListener('change', () => input.files?.length && onChosen([...input.files]));
  input.click();
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
