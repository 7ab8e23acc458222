/** @import { Point } from '../../common/wire/fingerprint.js' */
/** @import { Layer } from '../shell/layer.js' */
import { markAt } from './around.js';
import { boundsOf } from './geometry.js';
import { Ink } from './ink.js';
import { paintMarks } from './paint.js';

/** A shorter drag is a click by an unsteady hand. */
const LEAST_DRAG_PX = 16;

/** An area while it is dragged out. */
export class AreaDrag {
  #ink;

  /** @param {Layer} layer */
  constructor(layer) {
    this.#ink = new Ink(layer);
  }

  /**
   * @param {Point[]} path In the window.
   * @returns {boolean} Whether it spans an area.
   */
  show(path) {
    const box = spanOf(path);
    if (box) this.#ink.show((context) => paintMarks(context, { ...box.toJSON(), kind: 'area' }, []));
    else this.remove();
    return box !== null;
  }

  remove() {
    this.#ink.remove();
  }
}

/** @param {Point[]} path What it spans, or else the spot where it ends. */
export function markAlong(path) {
  const box = spanOf(path);
  return box ? markAt('area', box) : markAt('spot', boundsOf(path.slice(-1)));
}

/** @param {Point[]} path */
function spanOf(path) {
  const box = path.length ? boundsOf([path[0], path[path.length - 1]]) : null;
  if (!box || Math.max(box.width, box.height) < LEAST_DRAG_PX) return null;
  return new DOMRect(box.x, box.y, Math.max(box.width, 1), Math.max(box.height, 1));
}
