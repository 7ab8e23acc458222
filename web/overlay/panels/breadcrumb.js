/** @import { Tried } from '../../common/wire/fingerprint.js' */
/** @import { Layer } from '../shell/layer.js' */
import { captionOf } from '../../common/review/caption.js';
import { fill, h } from '../../common/ui/dom.js';
import { toolIcon } from '../../common/ui/tool-icons.js';
import { stableClass } from '../fingerprint/classes.js';
import { drawerOf } from '../runtime/drawer.js';
import { boxOf, holds } from '../shell/boxes.js';
import { HOST_TAG, innerRoot, lineage } from '../shell/page-tree.js';
import { Highlight } from '../track/highlight.js';

const CRUMBS = 4;
/** With more classes than this, they are utilities, and none of them is a name. */
const NAMING_CLASSES = 2;
const UTILITY =
  /[\d:[]|^(?:flex|grid|block|inline|relative|absolute|fixed|sticky|overflow|[dwh]|m[xy]|m(?:in|ax))(?:-|$)/;

/**
 * What a composer hands to the next when the pick moves.
 * @typedef {object} Way
 * @property {Element} deepest The way back down leads here.
 * @property {Map<Element, Tried[]>} tried The values that were tried on each element that the pick has left.
 * @property {'Widen' | 'Narrow'} [key] The way it moved, when that was by keyboard.
 */

/** The elements around and inside the pick, to move it to. */
export class Breadcrumb {
  element = h('div', { class: 'crumbs', role: 'group', 'aria-label': 'Widen or narrow the pick', hidden: true });
  /** Says where tried values have gone. */
  note = h('p', { class: 'note', role: 'status', hidden: true });
  /** @type {Element | null} */
  #subject = null;
  #preview;
  #way;
  #onMove;

  /**
   * @param {{layer: Layer, signal: AbortSignal}} parts
   * @param {Way | undefined} way
   * @param {(element: Element, way: Way) => void} onMove
   */
  constructor({ layer, signal }, way, onMove) {
    this.#way = way;
    this.#onMove = onMove;
    this.#preview = new Highlight(layer);
    this.#preview.outline.classList.add('tinted');
    signal.addEventListener('abort', () => this.#preview.remove());
    const left = [...(way?.tried.keys() ?? [])].map(nameOf).join(' and ');
    this.note.hidden = !left;
    this.note.textContent =
      left && `The values that you tried on ${left} are left out. Go back to it to have them again.`;
  }

  /**
   * @param {Element | null} subject Null while the comment is about anything but one element.
   * @param {{x: number, y: number}} [point] Where it was clicked.
   */
  offerFor(subject, point) {
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.element.hidden = !subject;
    if (!subject) return;
    const known = lineage(this.#way?.deepest ?? subject).filter(isDrawn);
    const inner = known[known.indexOf(subject) - 1] ?? childAt(subject, point);
    const holders = lineage(subject).slice(1).filter(isDrawn);
    const outer = holders.slice(0, CRUMBS - (inner ? 2 : 1)).reverse();
    const crumbs = [
      ...outer.map((holder) => this.#crumb(holder, 'Widen')),
      h('b', { 'aria-current': 'true' }, nameOf(subject)),
      ...(inner ? [this.#crumb(inner, 'Narrow')] : []),
    ];
    fill(this.element, ...crumbs.flatMap((crumb, index) => [index > 0 && toolIcon('next'), crumb]));
  }

  /** After a move by keyboard, the same key goes on in the same direction. */
  resumeFocus() {
    const onward = this.element.querySelectorAll(`[aria-label^=${this.#way?.key ?? 'none'}]`);
    /** @type {HTMLElement | undefined} */ ([...onward].at(-1))?.focus({ preventScroll: true });
  }

  /**
   * @param {Element} element
   * @param {'Widen' | 'Narrow'} direction
   */
  #crumb(element, direction) {
    const name = nameOf(element);
    const onclick = (/** @type {MouseEvent} */ { detail }) => {
      const known = this.#way?.deepest ?? this.#subject ?? element;
      const deepest = lineage(known).includes(element) ? known : element;
      this.#onMove(element, { deepest, tried: this.#way?.tried ?? new Map(), key: detail ? undefined : direction });
    };
    const label = `${direction} to ${name}`;
    const preview = {
      onpointerover: () => this.#preview.show(boxOf(element)),
      onpointerout: () => this.#preview.show(null),
    };
    return h('button', { type: 'button', 'aria-label': label, title: label, onclick, ...preview }, name);
  }
}

/** @param {Element} element */
function isDrawn(element) {
  if (element.matches(`html, ${HOST_TAG}`)) return false;
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

/**
 * @param {Element} parent
 * @param {{x: number, y: number}} [point]
 * @returns {Element | undefined} The child under the point, or else the first.
 */
function childAt(parent, point) {
  // An icon's strokes are not things to a person.
  if (parent.matches('svg')) return undefined;
  const drawnIn = /** @returns {Element[]} */ (/** @type {Element} */ holder) =>
    [...(innerRoot(holder)?.children ?? []), ...holder.children].flatMap((child) =>
      isDrawn(child) ? [child] : child.matches(HOST_TAG) ? [] : drawnIn(child),
    );
  const children = drawnIn(parent);
  return children.find((child) => point && holds(boxOf(child), point)) ?? children[0];
}

/** @param {Element} element */
function nameOf(element) {
  const drawnBy = drawerOf(element);
  if (drawnBy?.isWhole) return drawnBy.name;
  const { name } = captionOf({ tagName: element.localName, role: element.getAttribute('role') });
  const isVague = ['Group', 'Section'].includes(name) && element.classList.length <= NAMING_CLASSES;
  const first = isVague && element.classList[0] && stableClass(element.classList[0]);
  return first && !UTILITY.test(first) ? `.${first}` : name;
}
