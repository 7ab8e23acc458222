/** @import { Layer } from './layer.js' */
/** @import { Options } from './options.js' */
/** @import { Toolbar } from './toolbar.js' */

/** @type {Options['position'][]} */
const CORNERS = ['bottom-right', 'bottom-left', 'top-left', 'top-right'];
const DRAG_START_PX = 4;

/** Moves the toolbar: dragged by its grip to the nearest corner, or on to the next corner with a click. */
export class Mover {
  /** @type {{x: number, y: number} | null} */
  #start = null;
  #dragged = false;
  #toolbar;
  #layer;
  #onMoved;

  /**
   * @param {Toolbar} toolbar
   * @param {Layer} layer
   * @param {() => void} onMoved
   */
  constructor(toolbar, layer, onMoved) {
    this.#toolbar = toolbar;
    this.#layer = layer;
    this.#onMoved = onMoved;
    const { grip, dock } = toolbar;
    grip.addEventListener('pointerdown', ({ x, y, pointerId }) => {
      this.#start = { x, y };
      this.#dragged = false;
      grip.setPointerCapture(pointerId);
    });
    grip.addEventListener('pointermove', ({ x, y }) => {
      if (!this.#start) return;
      const [right, down] = [x - this.#start.x, y - this.#start.y];
      this.#dragged ||= Math.hypot(right, down) > DRAG_START_PX;
      if (this.#dragged) dock.style.translate = `${right}px ${down}px`;
    });
    grip.addEventListener('lostpointercapture', () => this.#drop());
    grip.addEventListener('keydown', () => {
      this.#dragged = false;
    });
  }

  toNextCorner() {
    // A drag ends in a click too.
    if (!this.#dragged) this.#moveTo(CORNERS[(CORNERS.indexOf(this.#toolbar.corner) + 1) % CORNERS.length]);
  }

  #drop() {
    this.#start = null;
    if (!this.#dragged) return;
    const { x, y, width, height } = this.#toolbar.dock.getBoundingClientRect();
    const [isHigh, isLeft] = [y + height / 2 < innerHeight / 2, x + width / 2 < innerWidth / 2];
    this.#moveTo(`${isHigh ? 'top' : 'bottom'}-${isLeft ? 'left' : 'right'}`);
  }

  /** @param {Options['position']} corner */
  #moveTo(corner) {
    this.#toolbar.dock.style.translate = '';
    this.#toolbar.corner = corner;
    this.#layer.announce(`Toolbar moved to the ${corner.replace('-', ' ')}.`);
    this.#onMoved();
  }
}
