// The loader for webpack and Turbopack.
import { ADD_OVERLAY } from './overlay-script.js';
import { stamp } from './stamp.js';

/**
 * @this {{resourcePath: string, getOptions(): {addOverlay?: boolean}, async(): (...result: unknown[]) => void}}
 * @param {string} code
 * @param {unknown} map
 */
export default function loader(code, map) {
  const done = this.async();
  if (this.getOptions().addOverlay) return done(null, code + ADD_OVERLAY, map);
  stamp(this.resourcePath, code).then((stamped) => done(null, stamped?.code ?? code, stamped?.map ?? map), done);
}
