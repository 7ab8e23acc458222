/** @import { Decks } from '../model/decks.js' */
/** @import { Store, Stores } from '../model/stores.js' */
import { button, prose, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { Unreachable } from '../model/stores.js';
import { storeName } from './column.js';
import { failureNote } from './failure-note.js';

/** Under the masthead: stores that cannot be reached, and the last change to a deck that failed. */
export class Banners {
  #troubles = h('div', { role: 'status' });
  #failure = h('div', { class: 'failure', role: 'alert' });
  #offers = h('div', { 'aria-live': 'polite' });
  element = h('section', { class: 'banners', 'aria-label': 'Problems' }, this.#troubles, this.#failure, this.#offers);
  #shownTroubles = '';
  /** @type {unknown} */
  #shownFailure = null;
  #stores;
  #decks;

  /**
   * @param {Stores} stores
   * @param {Decks} decks
   */
  constructor(stores, decks) {
    this.#stores = stores;
    this.#decks = decks;
    decks.addEventListener('written', () => this.#shownFailure && this.showFailure(null));
    decks.addEventListener('reached', () => this.#onReached());
  }

  update() {
    const stores = this.#stores;
    const decks = this.#decks;
    const named = (/** @type {string} */ id, /** @type {string} */ text) =>
      text && stores.all.length > 1 ? `${storeName(id)}: ${text}` : text;
    const troubles = stores.connections.map(({ id }) => named(id, troubleOf(stores.get(id))));
    if (decks.storageError && stores.usual.state === 'connected') {
      troubles.push(`Saved decks cannot be read: ${decks.storageError}`);
    }
    if (troubles.join() !== this.#shownTroubles) {
      this.#shownTroubles = troubles.join();
      fill(this.#troubles, ...troubles.map((text) => text && h('p', { class: 'trouble' }, ...prose(text))));
    }
    // An open form shows its own conflict.
    const conflict = decks.isHeld ? null : decks.conflict;
    if (conflict && conflict !== this.#shownFailure) this.showFailure(conflict);
  }

  /**
   * It stays until the person hides it, or a change succeeds.
   * @param {unknown} error Null to show none.
   * @param {string} [afterword]
   */
  showFailure(error, afterword) {
    const decks = this.#decks;
    this.#shownFailure = error;
    if (!error) return fill(this.#failure);
    const hide = toolButton('close', 'Hide this message', () => {
      decks.conflict = null;
      this.showFailure(null);
    });
    const onFailure = (/** @type {unknown} */ next) => this.showFailure(next);
    fill(this.#failure, ...failureNote(decks, error, { afterword, onFailure }), hide);
  }

  /**
   * Offers the edits of a form that another change has closed.
   * @param {string} title
   * @param {() => void} restore
   */
  offerEdits(title, restore) {
    const withdraw = () => offer.remove();
    /** @type {HTMLElement} */
    const offer = h(
      'div',
      { class: 'failure' },
      h('p', {}, `Another change closed the form of “${title}”. Your edits are kept here.`),
      button('Go on editing', () => {
        withdraw();
        restore();
      }),
      button('Discard', withdraw),
    );
    this.#offers.append(offer);
  }

  #onReached() {
    if (this.#shownFailure instanceof Unreachable) this.showFailure(new Error('The store was away. It is back now.'));
  }
}

/** @param {Store | undefined} store */
function troubleOf(store) {
  if (!store) return '';
  const { unsent, sendFailure } = store.client;
  const cause = store.state === 'error' ? store.trouble : sendFailure && `Saving failed: ${sendFailure}.`;
  return cause && unsent.length ? `${cause} ${unsent.length} unsent, kept in this browser.` : cause;
}
