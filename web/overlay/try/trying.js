/** @import { Client } from '../../common/wire/client.js' */
/** @import { Subjects } from '../pick/subjects.js' */
/** @import { Layer } from '../shell/layer.js' */
import { triedList } from '../../common/review/evidence.js';
import { triedOf } from '../../common/review/tried.js';
import { button, disclosure, note } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { Controls } from './controls.js';
import { Offer } from './offer.js';
import { Retyper } from './retype.js';
import { tryStyles } from './styles.js';
import { Values } from './values.js';

/**
 * @typedef {object} TryingListener
 * @property {() => void} onChange The fingerprint's `tried` has changed.
 * @property {() => void} onDone The person has left the values for the comment.
 * @property {(basis: string) => void} onApply
 * @property {() => Element[]} others The elements like it, when the comment means them all.
 */

/** The composer's part for trying values. Until it is opened, it reads nothing and changes nothing. */
export class Trying {
  #content = h('div');
  #details = disclosure('Try a value', () => this.#toggle(), this.#content);
  #summary = h('div', { class: 'row top' });
  element = h('div', { class: 'stack' }, this.#details, this.#summary);
  /** It stays in sight while the rest scrolls. */
  footer = h('div', { class: 'stack' });
  #life = new AbortController();
  /** @type {{values: Values, controls: Controls, offer: Offer, retyper: Retyper | null} | null} */
  #begun = null;
  #parts;
  #subjects;
  #listener;

  /**
   * @param {{client: Client, layer: Layer}} parts
   * @param {Subjects} subjects
   * @param {TryingListener} listener
   */
  constructor(parts, subjects, listener) {
    this.#parts = parts;
    this.#subjects = subjects;
    this.#listener = listener;
    parts.layer.adopt(tryStyles);
    this.#summarise();
  }

  get hasValues() {
    return triedOf(this.#subjects.fingerprint).length > 0;
  }

  /** Called when the element has moved. */
  place() {
    this.#begun?.retyper?.place();
  }

  /** Called when the comment's scope has changed. */
  refresh() {
    this.#begun?.values.set([], null);
    this.#changed();
  }

  /** Leaves the page as the code makes it. */
  end() {
    this.#life.abort();
    this.#begun?.retyper?.input.remove();
  }

  async #toggle() {
    if (!this.#begun && this.#details.open) await this.#subjects.complete(() => this.#begin());
    this.refresh();
  }

  #begin() {
    const [target] = this.#subjects.targets;
    const { client, layer } = this.#parts;
    const { fingerprint } = this.#subjects;
    const { signal } = this.#life;
    const spot = target.measure();
    if (this.#begun || signal.aborted) return;
    if (!target.element || !spot) return fill(this.#content, note('The element is not on the page now.'));

    const values = new Values({ layer, signal, others: this.#listener.others }, fingerprint, target.element, spot.pin);
    const { onDone, onApply } = this.#listener;
    const controls = new Controls(values, { onChange: () => this.#changed(), onDone });
    const offer = new Offer({ client, fingerprint, values, onApply });
    const onInput = (/** @type {string} */ text) => this.#set(['text'], text);
    const retyper = values.run && new Retyper(layer, values.run, { onInput, onDone });
    this.#begun = { values, controls, offer, retyper };
    fill(this.#content, controls.element);
    fill(this.footer, offer.element);
    const resizes = new ResizeObserver(() => controls.keepInView());
    resizes.observe(this.footer);
    signal.addEventListener('abort', () => resizes.disconnect());
  }

  /**
   * @param {string[]} properties
   * @param {string | null} value
   */
  #set(properties, value) {
    this.#begun?.values.set(properties, value);
    this.#begun?.controls.refresh();
    this.#changed();
  }

  #changed() {
    const { values, retyper, offer } = this.#begun ?? {};
    if (values && retyper) {
      const text = values.wanted.get('text') ?? values.from('text');
      if (retyper.input.value !== text) retyper.input.value = text;
      retyper.input.hidden = !this.#details.open;
      retyper.place();
    }
    offer?.refresh();
    this.#summarise();
    this.#listener.onChange();
  }

  /** While the fields are folded away, what they hold is still part of the comment. */
  #summarise() {
    const { fingerprint } = this.#subjects;
    const reset = () => {
      fingerprint.tried = undefined;
      this.#set([...(this.#begun?.values.wanted.keys() ?? [])], null);
      this.#listener.onDone();
    };
    this.#summary.hidden = !this.hasValues || this.#details.open;
    fill(this.#summary, h('div', { class: 'lead' }, triedList(fingerprint)), button('Reset', reset, 'quiet'));
  }
}
