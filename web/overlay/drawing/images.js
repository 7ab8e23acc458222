// Puts a copy's images inside it, ready for its first painting. A browser would leave out one that is not, unsaid.

/** @import { Copy } from './copy.js' */
/** @import { Tag } from './markup.js' */
import { dataUrlOf, URL_VALUE } from './files.js';
import { tag, XHTML } from './markup.js';
import { declarations, HATCHED } from './styles.js';

/**
 * @param {Copy} copy
 * @returns {Promise<Tag[]>} To be painted under the copy. WebKit decodes a large background only after a first
 *   painting, unless an `img` has asked for the same file at once.
 */
export async function embedImages(copy) {
  const inStyles = new Set(copy.styles.flatMap(addressesIn));
  const addresses = [...new Set([...copy.images.map(({ file }) => file), ...inStyles])];
  const contents = await Promise.all(addresses.map(decodedUrlOf));
  if (contents.includes(null)) copy.gaps.add('image');
  const files = new Map(addresses.map((address, index) => [address, contents[index]]));

  copy.rules = copy.rules.map((rule) => withFiles(rule, files));
  for (const { attributes } of copy.tags) attributes.style = withFiles(attributes.style, files);
  for (const { file, holder } of copy.images) {
    const content = files.get(file);
    if (content) holder.attributes.src = content;
    else {
      holder.name = 'canvas';
      holder.attributes.style += declarations(HATCHED);
    }
  }
  for (const { name, attributes } of copy.tags) if (name === 'img') attributes.decoding = 'sync';

  const style = 'display:block;width:1px;height:1px;margin-bottom:-1px';
  const sources = [...inStyles].flatMap((address) => files.get(address) ?? []).map(unescaped);
  return sources.map((src) => tag('img', { xmlns: XHTML, src, decoding: 'sync', style }));
}

/**
 * Firefox paints a vector image within another only if it has loaded that before.
 * @param {string} address
 */
async function decodedUrlOf(address) {
  const src = await dataUrlOf(address);
  if (!src?.startsWith('data:image/svg')) return src;
  return Object.assign(new Image(), { src: unescaped(src) })
    .decode()
    .then(
      () => src,
      () => null,
    );
}

/** @param {string} address As a style holds it, where an inline vector image has its quotes escaped. */
const unescaped = (address) => address.replace(/\\(["\\])/g, '$1');

/** @param {string} css */
const addressesIn = (css) =>
  [...css.matchAll(URL_VALUE)].map(([, address]) => address).filter((address) => !address.startsWith('#'));

/**
 * @param {string} css
 * @param {Map<string, string | null>} files Null for one that could not be had.
 */
const withFiles = (css, files) =>
  css.replace(URL_VALUE, (whole, address) => {
    if (!files.has(address)) return whole;
    return files.get(address) ? `url("${files.get(address)}")` : HATCHED.background;
  });
