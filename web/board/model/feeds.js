/** @import { Decks } from './decks.js' */
/** @import { Stores } from './stores.js' */
import { identityOf } from './deck.js';
import { Feed } from './feed.js';
import { InvalidInput } from './schema.js';

/** A feed for each column of the active deck. Fires `change` after the decks changed. */
export class Feeds extends EventTarget {
  /** @type {Feed[]} */
  all = [];
  #deckId = '';
  #stores;
  #decks;

  /**
   * @param {Stores} stores
   * @param {Decks} decks Loaded already.
   */
  constructor(stores, decks) {
    super();
    this.#stores = stores;
    this.#decks = decks;
    this.#followActiveDeck();
    decks.addEventListener('change', () => this.#followActiveDeck());
  }

  /** @param {string} columnId */
  get(columnId) {
    const feed = this.all.find(({ column }) => column.id === columnId);
    if (!feed) throw new InvalidInput(`The active deck has no column with the id "${columnId}".`);
    return feed;
  }

  /** A column that was only moved or renamed keeps its annotations. */
  #followActiveDeck() {
    const { deck } = this.#decks.active;
    const previous = this.all;
    const reusable = deck.id === this.#deckId ? previous : [];
    this.all = deck.columns.map((column) => {
      const same = reusable.find((feed) => identityOf({ ...feed.column, title: column.title }) === identityOf(column));
      return same ? Object.assign(same, { column }) : new Feed(column, this.#stores.get(column.connectionId));
    });
    for (const feed of previous) if (!this.all.includes(feed)) feed.close();

    this.#deckId = deck.id;
    this.dispatchEvent(new Event('change'));
  }
}
