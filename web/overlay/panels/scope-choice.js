/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Alike } from '../pick/alike.js' */
/** @import { Layer } from '../shell/layer.js' */
import { button } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { alikeOf } from '../pick/alike.js';
import { boxOf, layOver } from '../shell/boxes.js';
import { isOnPage } from '../shell/page-tree.js';

const MOST_OUTLINES = 200;

/** Whether a comment means only its element or all like it. It shows only when the page has others. */
export class ScopeChoice {
  element = h('div', { class: 'row choice', role: 'group', 'aria-label': 'Which elements', hidden: true });
  #outlines = h('div');
  /** @type {Alike} */
  #alike = { others: [], by: 'look' };
  /** @type {Element | null} */
  #subject = null;
  #isPreviewed = false;
  #one = button('Only this one', () => this.#choose('one'));
  #all = button('', () => this.#choose('all'));
  #fingerprint;
  #onChange;

  /**
   * @param {{layer: Layer, signal: AbortSignal}} parts
   * @param {Fingerprint} fingerprint
   * @param {() => void} onChange
   */
  constructor({ layer, signal }, fingerprint, onChange) {
    this.#fingerprint = fingerprint;
    this.#onChange = onChange;
    fill(this.element, this.#one, this.#all);
    layer.element.prepend(this.#outlines);
    signal.addEventListener('abort', () => this.#outlines.remove());
    // The person sees which are meant before they choose.
    const preview = (/** @type {Event} */ { target }) => {
      const isPreviewed = this.element.contains(/** @type {Node} */ (target));
      if (isPreviewed === this.#isPreviewed) return;
      this.#isPreviewed = isPreviewed;
      this.place();
    };
    for (const type of ['pointerover', 'focusin']) layer.element.addEventListener(type, preview, { signal });
    addEventListener('pointerover', () => preview(new Event('pointerover')), { capture: true, signal });
  }

  /** The others that the comment means too. */
  get meant() {
    return this.#fingerprint.scope?.choice === 'all' ? this.#alike.others.slice(0, MOST_OUTLINES) : [];
  }

  /** @param {Element | null} subject Null while the comment is about anything but one element. */
  async offerFor(subject) {
    if (subject === this.#subject) return;
    this.#subject = subject;
    // A framework's internals may not be as expected, and a comment does not depend on this.
    const alike = subject && (await alikeOf(subject).catch(() => null));
    if (subject !== this.#subject) return;
    this.#alike = alike ?? { others: [], by: 'look' };
    this.#show();
  }

  /** Called when elements may have moved. */
  place() {
    const isShown = !this.element.hidden && (this.#isPreviewed || this.#fingerprint.scope?.choice === 'all');
    const boxes = (isShown ? this.#alike.others : []).filter(isOnPage).map(boxOf);
    const inView = boxes.filter(({ width, top, bottom }) => width && bottom > 0 && top < innerHeight);
    const outline = (/** @type {DOMRect} */ box) => layOver(h('div', { class: 'alike' }), box);
    fill(this.#outlines, ...inView.slice(0, MOST_OUTLINES).map(outline));
  }

  /** @param {'one' | 'all'} choice Choosing it again takes it back. */
  #choose(choice) {
    const { others, by } = this.#alike;
    const isTakenBack = this.#fingerprint.scope?.choice === choice || !others.length;
    this.#fingerprint.scope = isTakenBack ? undefined : { choice, count: others.length + 1, by };
    this.#show();
    this.#onChange();
  }

  #show() {
    const { scope } = this.#fingerprint;
    const count = scope?.count ?? this.#alike.others.length + 1;
    this.element.hidden = count < 2;
    this.#all.textContent = `All ${count} like it`;
    this.#one.ariaPressed = String(scope?.choice === 'one');
    this.#all.ariaPressed = String(scope?.choice === 'all');
    this.place();
  }
}
