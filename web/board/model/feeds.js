/** @import { Stores } from './stores.js' */
import { identityOf } from './deck.js';
import { Decks } from './decks.js';
import { Feed } from './feed.js';
import { InvalidInput } from './schema.js';

const SYNC_MS = 3000;

/** The tab's state: its decks, and a feed for each column of the active one. Fires `change` after either changed. */
export class Board extends EventTarget {
  /** @type {Feed[]} */
  feeds = [];
  #deckId = '';

  /** @param {Stores} stores */
  constructor(stores) {
    super();
    this.stores = stores;
    this.decks = new Decks(stores);
  }

  async open() {
    await Promise.all(this.stores.all.map((store) => store.settled()));
    await this.decks.load(new URLSearchParams(location.search).get('deck'));
    this.#followActiveDeck();
    this.decks.addEventListener('change', () => this.#followActiveDeck());

    const sync = () => document.hidden || this.decks.sync();
    addEventListener('focus', sync);
    document.addEventListener('visibilitychange', sync);
    this.stores.usual.addEventListener('state', sync);
    setInterval(sync, SYNC_MS);
  }

  /** @param {string} columnId */
  feed(columnId) {
    const feed = this.feeds.find(({ column }) => column.id === columnId);
    if (!feed) throw new InvalidInput(`The active deck has no column with the id "${columnId}".`);
    return feed;
  }

  /** A column that was only moved or renamed keeps its posts. */
  #followActiveDeck() {
    const { deck } = this.decks.active;
    const previous = this.feeds;
    const reusable = deck.id === this.#deckId ? previous : [];
    this.feeds = deck.columns.map((column) => {
      const same = reusable.find((feed) => identityOf({ ...feed.column, title: column.title }) === identityOf(column));
      return same ? Object.assign(same, { column }) : new Feed(column, this.stores.get(column.connectionId));
    });
    for (const feed of previous) if (!this.feeds.includes(feed)) feed.close();

    if (deck.id !== this.#deckId) history.replaceState(null, '', `?deck=${encodeURIComponent(deck.id)}`);
    this.#deckId = deck.id;
    this.dispatchEvent(new Event('change'));
  }
}
