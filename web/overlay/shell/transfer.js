/** @import { ExportFormat, Link } from '../../common/wire/types.js' */
/** @import { Layer } from './layer.js' */
import { h } from '../../common/ui/dom.js';
import { download } from '../../common/ui/files.js';

/**
 * @param {Link} link
 * @param {Layer} layer
 * @param {ExportFormat} format
 * @returns {Promise<string>} What was copied. Rejects when the browser would not take it.
 */
export async function copy(link, layer, format) {
  const text = await link.export(format);
  // Plain-http pages, such as a phone's preview, have no `navigator.clipboard`.
  if (
    await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    )
  )
    return text;

  const focused = /** @type {HTMLElement | null} */ (layer.root.activeElement ?? document.activeElement);
  const holder = layer.element.appendChild(h('textarea', { class: 'unseen', readonly: true }, text));
  holder.focus({ preventScroll: true });
  holder.select();
  const copied = document.execCommand('copy');
  focused?.focus({ preventScroll: true });
  holder.remove();
  if (!copied) throw new Error('the browser refused the clipboard. Use Export instead');
  return text;
}

/**
 * @param {Link} link
 * @param {ExportFormat} format
 * @returns {Promise<string>} What was downloaded.
 */
export async function save(link, format) {
  const text = await link.export(format);
  download(`remarq-annotations${format === 'agent' ? '-agent' : ''}.${format === 'md' ? 'md' : 'json'}`, text);
  return text;
}
