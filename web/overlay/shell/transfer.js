/** @import { ExportFormat, Link } from '../../common/wire/types.js' */
/** @import { Layer } from './layer.js' */
import { copyText } from '../../common/ui/clipboard.js';
import { download } from '../../common/ui/files.js';

/**
 * @param {Link} link
 * @param {Layer} layer
 * @param {ExportFormat} format
 * @returns {Promise<string>} What was copied. Rejects when the browser would not take it.
 */
export async function copy(link, layer, format) {
  const text = link.export(format);
  if (!(await copyText(text, layer.element))) throw new Error('the browser refused the clipboard. Use Export instead');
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
