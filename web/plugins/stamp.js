import { relative } from 'node:path';
import { ask } from './child.js';
import { root } from './settings.js';

export const EXTENSIONS = ['js', 'jsx', 'mjs', 'tsx', 'vue', 'svelte'];
export const SOURCE_FILE = new RegExp(`\\.(${EXTENSIONS.join('|')}|astro|m?ts)$`, 'i');
/** Plain TypeScript has markup only in Lit's templates. */
const PLAIN_TYPESCRIPT = /\.m?ts$/i;
const NAMES_LIT = /['"]lit\b/;
export const DEPENDENCY = /[\\/]node_modules[\\/]/;

/**
 * @param {string} path Absolute.
 * @param {string} code
 * @param {string} source What the source map calls the file.
 * @returns Null when the file stays as it is.
 */
export async function stamp(path, code, source = path) {
  if (!code.includes('<') || (PLAIN_TYPESCRIPT.test(path) && !NAMES_LIT.test(code))) return null;
  /** @type {{text: string, mappings: string} | null} */
  const stamped = await ask({ stamp: { file: relative(root, path), bytes: Buffer.byteLength(code) } }, code);
  if (!stamped) return null;
  const map = { version: 3, sources: [source], sourcesContent: [code], names: [], mappings: stamped.mappings };
  return { code: stamped.text, map };
}
