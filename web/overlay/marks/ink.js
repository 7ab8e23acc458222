/** @import { Layer } from '../shell/layer.js' */
import { h, stylesheet } from '../../common/ui/dom.js';

const styles = stylesheet('.ink { position: fixed; z-index: 1; top: 0; left: 0; pointer-events: none; }');

/** A canvas over the window, which is there only while it has something on it. */
export class Ink {
  #canvas = h('canvas', { class: 'ink', 'aria-hidden': 'true' });
  #layer;

  /** @param {Layer} layer */
  constructor(layer) {
    this.#layer = layer;
    layer.adopt(styles);
  }

  /** @param {(context: CanvasRenderingContext2D) => void} paint In the window's pixels. */
  show(paint) {
    const canvas = this.#canvas;
    const context = canvas.getContext('2d');
    if (!context) return;
    const [width, height] = [innerWidth, innerHeight].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${innerWidth}px`, height: `${innerHeight}px` });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context);
    if (!canvas.isConnected) this.#layer.element.append(canvas);
  }

  remove() {
    this.#canvas.remove();
  }
}
