// The loader for webpack, Rspack and Turbopack.
import { basename } from 'node:path';
import { addOverlay } from './overlay-script.js';
import { stamp } from './stamp.js';

/**
 * @typedef {object} Options
 * @property {boolean} [addsOverlay]
 * @property {boolean} [relativeSource] Turbopack joins a map's source to the file's folder, even an absolute one.
 */

/**
 * @this {{resourcePath: string, getOptions(): Options, async(): (...result: unknown[]) => void}}
 * @param {string} code
 * @param {unknown} map
 */
export default function loader(code, map) {
  const done = this.async();
  const { addsOverlay, relativeSource } = this.getOptions();
  if (addsOverlay) return done(null, code + addOverlay(), map);
  const path = this.resourcePath;
  stamp(path, code, relativeSource ? basename(path) : path).then(
    (stamped) => done(null, stamped?.code ?? code, stamped?.map ?? map),
    done,
  );
}
