/** @import { Child } from '../../common/ui/dom.js' */
import { h } from '../../common/ui/dom.js';

/**
 * Opens a modal dialog, which leaves the document when it closes.
 * @param {string} title
 * @param {string} look A class.
 * @param {Child[]} children
 */
export function openDialog(title, look, ...children) {
  const dialog = h(
    'dialog',
    { class: `sheet ${look}`, 'aria-label': title },
    h('h2', { dir: 'auto' }, title),
    ...children,
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
