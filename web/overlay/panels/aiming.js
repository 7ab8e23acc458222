/** @import { Picked } from '../pick/picker.js' */
/** @import { Picking } from '../pick/picking.js' */
/** @import { Subjects } from '../pick/subjects.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Way } from './breadcrumb.js' */
import { button } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { icon } from '../../common/ui/icons.js';
import { currentHold, Hold } from '../hold/hold.js';
import { boxOf, centreOf, holds } from '../shell/boxes.js';
import { pause } from '../shell/waiting.js';
import { Breadcrumb } from './breadcrumb.js';
import { ScopeChoice } from './scope-choice.js';

/** The longest that the page stays held for a picture, after its comment has gone. */
const PICTURE_WAIT_MS = 3000;

/**
 * @typedef {object} AimingListener
 * @property {() => void} onScope
 * @property {(picked: Picked, way: Way) => void} onMove
 * @property {() => void} onLetGo
 */

/** The composer's part for what a comment is aimed at: which element, how many like it, and in which state. */
export class Aiming {
  /** @type {Hold | null} Null once another has the care of it. */
  #hold = null;
  #crumbs;
  #scope;
  #subjects;

  /**
   * @param {{layer: Layer, picking: Picking, signal: AbortSignal}} parts
   * @param {Subjects} subjects
   * @param {Way | undefined} way When the pick has moved here from another element.
   * @param {AimingListener} listener
   */
  constructor(parts, subjects, way, { onScope, onMove, onLetGo }) {
    const { fingerprint, targets } = subjects;
    const [{ element }] = targets;
    this.#subjects = subjects;
    if (element) this.#hold = way ? currentHold() : new Hold(element, () => parts.picking.isOn);
    parts.signal.addEventListener('abort', () => this.#hold?.end());
    if (element) fingerprint.held = this.#hold?.stateOf(element);

    this.#scope = new ScopeChoice(parts, fingerprint, onScope);
    this.#crumbs = new Breadcrumb(parts, way, (next, way) =>
      onMove({ element: next, point: this.#pointIn(next) }, way),
    );
    const letGo = () => {
      this.#hold?.end();
      onLetGo();
    };
    const heldNote = h(
      'div',
      { class: 'row note held', hidden: !this.#hold?.isNoticeable },
      icon('pause'),
      h('span', { class: 'lead' }, 'The page is held while you write.'),
      button('Let go', letGo, 'quiet'),
    );
    this.#hold?.signal.addEventListener('abort', () => heldNote.remove(), { signal: parts.signal });
    this.crumbs = this.#crumbs.element;
    this.choices = [this.#scope.element, this.#crumbs.note, heldNote];
  }

  get alsoMeant() {
    return this.#scope.meant;
  }

  /** Called when the elements have moved or changed. */
  place() {
    const { fingerprint, targets } = this.#subjects;
    const isSingle = targets.length === 1 && !fingerprint.mark;
    if (!isSingle) fingerprint.scope = undefined;
    const subject = isSingle ? targets[0].element : null;
    this.#crumbs.offerFor(subject, targets[0].measure()?.pin);
    this.#scope.offerFor(subject);
    this.#scope.place();
  }

  resumeFocus() {
    this.#crumbs.resumeFocus();
  }

  /** The page stays held for the composer that follows. */
  handOver() {
    this.#hold = null;
  }

  /**
   * Gives the page back. A picture that is still to come is one of the page at rest, unless its element is held.
   * @template {Promise<unknown> | null} Late
   * @param {() => Late} finishPicture
   */
  endWith(finishPicture) {
    const hold = this.#hold;
    this.#hold = null;
    if (!this.#subjects.fingerprint.held?.inside) hold?.end();
    const late = finishPicture();
    Promise.race([late, pause(PICTURE_WAIT_MS)]).finally(() => hold?.end());
    return late;
  }

  /** @param {Element} element Where the person clicked if that is in it, or else its middle. */
  #pointIn(element) {
    const [box, pin] = [boxOf(element), this.#subjects.targets[0].measure()?.pin];
    return pin && holds(box, pin) ? pin : centreOf(box);
  }
}
