/** @import { Child } from '../../common/ui/dom.js' */
import { isComposing } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { closeOnBack } from './back.js';

/**
 * Opens a modal dialog, which leaves the document when it closes. Escape and Back fire a `cancel` that can be prevented.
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
  const open = new AbortController();
  const requestClose = () => dialog.dispatchEvent(new Event('cancel', { cancelable: true })) && dialog.close();
  // A browser lets its own `cancel` be prevented only once in a row.
  dialog.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    requestClose();
  });
  dialog.addEventListener('close', () => {
    open.abort();
    dialog.remove();
  });
  closeOnBack(requestClose, open.signal);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
