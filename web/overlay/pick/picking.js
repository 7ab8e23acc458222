/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Toolbar } from '../shell/toolbar.js' */
/** @import { Picked, PickerTask } from './picker.js' */
import { fill, h } from '../../common/ui/dom.js';
import { letterOf } from '../../common/ui/letter.js';
import { toolIcon } from '../../common/ui/tool-icons.js';
import { AreaDrag, markAlong } from '../marks/area.js';
import { markAt } from '../marks/around.js';
import { Surface } from '../marks/surface.js';
import { Picker } from './picker.js';

/** @typedef {'element' | 'area' | 'spot'} Way */

const TOOLS = /** @type {const} */ ([
  ['area', 'Area', 'A'],
  ['spot', 'Spot', 'X'],
  ['page', 'Whole page', 'W'],
  ['spacing', 'Spacing', 'S'],
]);

/** What the bar says, its keys, and what a screen reader is told. */
const PROMPTS = {
  element: [
    'Pick an element',
    'parent, child',
    'Click an element, or choose one with the arrow keys and Enter. Escape cancels.',
  ],
  area: ['Drag over an area', 'and Enter', 'Area. Arrow keys move, Enter sets each corner, Escape goes back.'],
  spot: ['Point at a spot', 'and Enter', 'Spot. Arrow keys move, Enter sets it, Escape goes back.'],
};

/** The mode in which a click picks: whether it is on, its bar by the toolbar, and whether spacing is shown. */
export class Picking {
  showsSpacing = false;
  /** @type {Way} */
  #way = 'element';
  /** @type {Picker | null} */
  #picker = null;
  /** @type {{onEnd: (picked: Picked | null) => void, offersMarks: boolean} | null} */
  #task = null;
  #leaveWay = () => {};
  #prompt = h('span');
  #tools = TOOLS.map(([name, label, key]) => {
    const props = { type: 'button', title: `${label} (${key})`, 'aria-label': label, 'aria-keyshortcuts': key };
    const button = h('button', { ...props, onclick: () => this.#use(name) }, toolIcon(name), h('span', {}, label));
    return { name, key, button };
  });
  #bar = h(
    'div',
    { class: 'toolbar picking', onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    this.#prompt,
    ...this.#tools.map(({ button }) => button),
  );
  #parts;
  #listener;

  /**
   * @param {{layer: Layer, toolbar: Toolbar, options: Options}} parts
   * @param {{onToggle: (isOn: boolean) => void, onSpacing: () => void}} listener
   */
  constructor(parts, listener) {
    this.#parts = parts;
    this.#listener = listener;
  }

  get isOn() {
    return this.#task !== null;
  }

  /**
   * @param {(picked: Picked | null) => void} onEnd
   * @param {{offersMarks?: boolean}} [choices] Only a comment's first pick can be an area, a spot or the page.
   */
  start(onEnd, { offersMarks = false } = {}) {
    this.#task = { onEnd, offersMarks };
    this.#enter('element');
    this.#showMode();
  }

  /**
   * Picks while Shift is held, whether or not the mode is on, until the result is cancelled.
   * @param {Pick<PickerTask, 'onPick' | 'onHover'>} task
   */
  withShift(task) {
    return this.#newPicker({ ...task, withShift: true });
  }

  cancel() {
    this.#end(null);
  }

  toggleSpacing() {
    this.showsSpacing = !this.showsSpacing;
    this.#showBar();
    this.#picker?.draw();
    this.#listener.onSpacing();
  }

  /** @param {typeof TOOLS[number][0]} name */
  #use(name) {
    if (name === 'spacing') this.toggleSpacing();
    else if (name === 'page') this.#end(markAt('page', new DOMRect(0, 0, innerWidth, innerHeight)));
    else this.#enter(name === this.#way ? 'element' : name);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it is a tool's key.
   */
  #onKey(event) {
    const { ctrlKey, metaKey, altKey } = event;
    const letter = letterOf(event).toUpperCase();
    const tool = this.#tools.find((own) => own.key === letter && !own.button.hidden);
    if (!tool || ctrlKey || metaKey || altKey) return false;
    this.#use(tool.name);
    return true;
  }

  /** @param {Way} way */
  #enter(way) {
    this.#leave();
    this.#way = way;
    if (way === 'element') this.#pickElement();
    else this.#trace(way);
    this.#showBar();
  }

  #leave() {
    this.#leaveWay();
    this.#leaveWay = () => {};
    this.#picker = null;
  }

  #pickElement() {
    const picker = this.#newPicker({
      offersArea: this.#task?.offersMarks,
      onPick: (picked) => {
        // It ends by itself, once it has kept this press's click from the page.
        this.#leaveWay = () => {};
        this.#end(picked);
      },
      onEscape: () => this.cancel(),
      onKey: (event) => this.#onKey(event),
    });
    this.#picker = picker;
    this.#leaveWay = () => picker.cancel();
    this.#parts.layer.announce(PROMPTS.element[2]);
  }

  /** @param {'area' | 'spot'} way */
  #trace(way) {
    const { layer } = this.#parts;
    const drag = new AreaDrag(layer);
    const surface = new Surface(layer, {
      label: PROMPTS[way][2],
      isForPoints: way === 'spot',
      onTrace: (path) => way === 'area' && drag.show(path),
      onPath: (path) => this.#end(markAlong(way === 'area' ? path : path.slice(-1))),
      onEscape: () => this.#enter('element'),
      onKey: (event) => this.#onKey(event),
    });
    this.#leaveWay = () => {
      surface.remove();
      drag.remove();
    };
  }

  /** @param {Picked | null} picked */
  #end(picked) {
    const task = this.#task;
    if (!task) return;
    this.#task = null;
    this.#leave();
    this.#showMode();
    task.onEnd(picked);
  }

  /** @param {Omit<PickerTask, 'showsSpacing'>} task */
  #newPicker(task) {
    const { layer, options } = this.#parts;
    return new Picker(layer, options, { ...task, showsSpacing: () => this.showsSpacing });
  }

  #showBar() {
    const [words, keys] = PROMPTS[this.#way];
    fill(this.#prompt, words, h('span', { class: 'keys' }, h('kbd', {}, '↑'), h('kbd', {}, '↓'), keys));
    for (const { name, button } of this.#tools) {
      button.hidden = name !== 'spacing' && !this.#task?.offersMarks;
      if (name !== 'page') button.ariaPressed = String(name === 'spacing' ? this.showsSpacing : name === this.#way);
    }
  }

  #showMode() {
    const { toolbar } = this.#parts;
    toolbar.showPicking(this.isOn);
    this.#listener.onToggle(this.isOn);
    if (this.isOn) toolbar.dock.firstChild?.after(this.#bar);
    else this.#bar.remove();
  }
}
