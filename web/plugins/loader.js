// The loader for webpack and Turbopack.
import { basename } from 'node:path';
import { ADD_OVERLAY } from './overlay-script.js';
import { stamp } from './stamp.js';

/**
 * @typedef {object} Options
 * @property {boolean} [addOverlay]
 * @property {boolean} [relativeSource] Turbopack joins a map's source to the file's folder, even an absolute one.
 */

/**
 * @this {{resourcePath: string, getOptions(): Options, async(): (...result: unknown[]) => void}}
 * @param {string} code
 * @param {unknown} map
 */
export default function loader(code, map) {
  const done = this.async();
  const { addOverlay, relativeSource } = this.getOptions();
  if (addOverlay) return done(null, code + ADD_OVERLAY, map);
  const path = this.resourcePath;
  stamp(path, code, relativeSource ? basename(path) : path).then(
    (stamped) => done(null, stamped?.code ?? code, stamped?.map ?? map),
    done,
  );
}
