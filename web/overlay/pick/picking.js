/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Toolbar } from '../shell/toolbar.js' */
/** @import { Picked, PickerTask } from './picker.js' */
import { h } from '../../common/ui/dom.js';
import { toolIcon } from '../../common/ui/tool-icons.js';
import { Picker } from './picker.js';

/** The mode in which a click picks: whether it is on, its bar by the toolbar, and whether spacing is shown. */
export class Picking {
  showsSpacing = false;
  /** @type {Picker | null} */
  #picker = null;
  #spacing = h(
    'button',
    {
      type: 'button',
      title: 'S',
      'aria-keyshortcuts': 'S',
      'aria-pressed': 'false',
      onclick: () => this.toggleSpacing(),
    },
    toolIcon('spacing'),
    'Spacing',
  );
  #bar = h(
    'div',
    { class: 'toolbar picking', onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    h(
      'span',
      {},
      'Pick an element',
      h('span', { class: 'keys' }, h('kbd', {}, '↑'), h('kbd', {}, '↓'), 'parent, child'),
    ),
    this.#spacing,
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
    return this.#picker !== null;
  }

  /** @param {(picked: Picked | null) => void} onEnd */
  start(onEnd) {
    const end = (/** @type {Picked | null} */ picked) => {
      this.#picker = null;
      this.#show();
      onEnd(picked);
    };
    this.#picker = this.#newPicker({
      onPick: end,
      onCancel: () => end(null),
      onSpacingKey: () => this.toggleSpacing(),
    });
    this.#show();
    this.#parts.layer.announce('Click an element, or choose one with the arrow keys and Enter. Escape cancels.');
  }

  /**
   * Picks while Shift is held, whether or not the mode is on, until the result is cancelled.
   * @param {Pick<PickerTask, 'onPick' | 'onHover'>} task
   */
  withShift(task) {
    return this.#newPicker({ ...task, withShift: true });
  }

  cancel() {
    this.#picker?.cancel();
  }

  toggleSpacing() {
    this.showsSpacing = !this.showsSpacing;
    this.#spacing.setAttribute('aria-pressed', String(this.showsSpacing));
    this.#picker?.draw();
    this.#listener.onSpacing();
  }

  /** @param {Omit<PickerTask, 'showsSpacing'>} task */
  #newPicker(task) {
    const { layer, options } = this.#parts;
    return new Picker(layer, options, { ...task, showsSpacing: () => this.showsSpacing });
  }

  #show() {
    const { toolbar } = this.#parts;
    toolbar.showPicking(this.isOn);
    this.#listener.onToggle(this.isOn);
    if (this.isOn) toolbar.dock.firstChild?.after(this.#bar);
    else this.#bar.remove();
  }
}
