/** @import { Stores } from './stores.js' */
/** @import { Deck, DeckChange, HeldDeck } from './types.js' */
import { Refused } from '../../common/wire/connection.js';
import { blankDeck, deckFrom, identityOf, starterDeck, titleOfCopy } from './deck.js';
import { InvalidInput } from './schema.js';

/** Someone else changed or removed a saved deck first. */
export class DeckConflict extends Error {
  /**
   * @param {string} deckId
   * @param {HeldDeck | null} theirs
   * @param {Deck} [mine] What this tab meant to save.
   */
  constructor(deckId, theirs, mine) {
    super(
      theirs
        ? `Someone else changed this deck; it is now at revision ${theirs.revision}.`
        : 'Someone else deleted this deck.',
    );
    this.deckId = deckId;
    this.theirs = theirs;
    this.mine = mine;
  }
}

/**
 * This tab's decks, temporary and saved, and which is active. The controls and the tools both call these methods.
 * Fires `change`, `written` when a deck was changed here, `selected`, and `reached` whenever the store has been read.
 * A method that fails has changed nothing.
 */
export class Decks extends EventTarget {
  /** @type {HeldDeck[]} */
  all = [];
  /** @type {string | null} Why the saved decks could not be read. */
  storageError = null;
  /** @type {DeckConflict | null} The last one, until the person has dealt with it. */
  conflict = null;
  /** While an edit form is open, other tabs' changes wait. */
  isHeld = false;
  #activeId = '';
  /** @type {Promise<unknown>} */
  #writing = Promise.resolve();
  #writesBegun = 0;
  #isSyncing = false;
  #stores;

  /** @param {Stores} stores */
  constructor(stores) {
    super();
    this.#stores = stores;
  }

  get active() {
    return this.get(this.#activeId);
  }

  /** @param {string | null} wantedId The deck that the address names. */
  async load(wantedId) {
    const saved = (await this.#readSaved()) ?? [];
    const starter = { deck: starterDeck(this.#stores.usualId), revision: null };
    const hasOwnStarter = saved.some(({ deck }) => deck.title === starter.deck.title);
    this.all = hasOwnStarter ? saved : [starter, ...saved];
    const wanted = wantedId ? this.#find(wantedId) : saved[0];
    this.#activeId = (wanted ?? this.all[0]).deck.id;
  }

  /** @param {string} id */
  get(id) {
    const held = this.#find(id);
    if (!held) throw new InvalidInput(`There is no deck with the id "${id}".`);
    return held;
  }

  /** @param {string} id */
  select(id) {
    const held = this.get(id);
    this.#activeId = id;
    this.dispatchEvent(new Event('change'));
    this.dispatchEvent(new Event('selected'));
    return held;
  }

  /** @param {DeckChange} change */
  set(change) {
    return this.#inTurn(async () => {
      const { deckId, expectedRevision } = change;
      const isSaved = deckId !== undefined && this.#isSaved(deckId, expectedRevision);
      const deck = deckFrom(change, this.#stores.connections);
      return this.#show(isSaved ? await this.#put(deck, expectedRevision) : { deck, revision: null });
    });
  }

  /** @param {string} id */
  save(id) {
    return this.#inTurn(async () => {
      const held = this.get(id);
      if (held.revision !== null) return this.#confirmSaved(held);
      const saved = await this.#put(held.deck);
      this.#keep(saved);
      this.#written();
      return saved;
    });
  }

  /**
   * @param {string} id
   * @param {number} [expectedRevision]
   */
  delete(id, expectedRevision) {
    return this.#inTurn(async () => {
      if (this.#isSaved(id, expectedRevision)) await this.#write('DELETE', id, `?expectedRevision=${expectedRevision}`);
      this.#replaceAll(this.all.filter(({ deck }) => deck.id !== id));
      this.#written();
    });
  }

  /** @param {DeckConflict} conflict */
  loadTheirs(conflict) {
    this.#yieldTo(conflict);
    this.#written();
  }

  /**
   * Keeps both versions: theirs in the deck's place, and this one as a new saved deck.
   * @param {DeckConflict} conflict
   * @param {DeckChange} mine
   */
  saveCopy(conflict, { title, columns }) {
    return this.#inTurn(async () => {
      if (this.conflict !== conflict) return;
      const copy = await this.#put(deckFrom({ title: titleOfCopy(title), columns }, this.#stores.connections));
      this.#keep(copy);
      this.#yieldTo(conflict);
      this.#show(copy);
    });
  }

  /** @param {DeckConflict} conflict */
  #yieldTo({ deckId, theirs }) {
    if (!theirs) this.#replaceAll(this.all.filter(({ deck }) => deck.id !== deckId));
    // This tab may have picked up a still newer version since.
    else if (Number(theirs.revision) > Number(this.#find(deckId)?.revision ?? 0)) this.#keep(theirs);
  }

  /** @param {HeldDeck} held Saved once, which does not mean that it still is. */
  async #confirmSaved(held) {
    /** @type {{decks: HeldDeck[]}} */
    const { decks } = await this.#stores.usual.ask('GET', '/decks');
    if (decks.some(({ deck }) => deck.id === held.deck.id)) return held;
    throw this.#noteConflict(new DeckConflict(held.deck.id, null, held.deck));
  }

  /** @param {DeckConflict} conflict */
  #noteConflict(conflict) {
    this.conflict = conflict;
    this.dispatchEvent(new Event('change'));
    return conflict;
  }

  /** Picks up what other tabs have saved. */
  async sync() {
    if (this.isHeld || this.#isSyncing) return;
    this.#isSyncing = true;
    const begun = this.#writesBegun;
    await this.#writing;
    const saved = await this.#readSaved();
    this.#isSyncing = false;
    // What was read may be older than a write made meanwhile.
    if (saved && !this.isHeld && begun === this.#writesBegun) this.#merge(saved);
    this.dispatchEvent(new Event('change'));
    if (saved) this.dispatchEvent(new Event('reached'));
  }

  /** @param {HeldDeck[]} saved */
  #merge(saved) {
    const stored = new Map(saved.map((held) => [held.deck.id, held]));
    const known = this.all.flatMap((held) => {
      const theirs = stored.get(held.deck.id);
      stored.delete(held.deck.id);
      if (held.revision !== null) return theirs ?? [];
      // A save whose answer was lost has happened after all. Edits made since then must not vanish.
      return theirs && identityOf(theirs.deck) === identityOf(held.deck) ? theirs : held;
    });
    this.#replaceAll([...known, ...stored.values()]);
  }

  /** @returns {Promise<HeldDeck[] | null>} */
  async #readSaved() {
    try {
      const { decks } = await this.#stores.usual.ask('GET', '/decks');
      this.storageError = null;
      return decks;
    } catch (error) {
      this.storageError = /** @type {Error} */ (error).message;
      return null;
    }
  }

  /**
   * @param {string} id
   * @param {number | undefined} expectedRevision
   */
  #isSaved(id, expectedRevision) {
    if (this.get(id).revision === null) return false;
    if (expectedRevision) return true;
    throw new InvalidInput('expectedRevision is required for a saved deck. get_deck tells its revision.');
  }

  /**
   * @param {Deck} deck
   * @param {number} [expectedRevision]
   * @returns {Promise<HeldDeck>}
   */
  #put(deck, expectedRevision) {
    return this.#write('PUT', deck.id, '', { deck, expectedRevision });
  }

  /**
   * @param {string} method
   * @param {string} id
   * @param {string} query
   * @param {{deck: Deck, expectedRevision?: number}} [content]
   */
  async #write(method, id, query, content) {
    try {
      return await this.#stores.usual.ask(method, `/decks/${encodeURIComponent(id)}${query}`, content);
    } catch (error) {
      if (!(error instanceof Refused && error.code === 'deck_conflict')) throw error;
      const { current } = /** @type {{current: HeldDeck | null}} */ (error.details);
      throw this.#noteConflict(new DeckConflict(id, current, content?.deck));
    }
  }

  /**
   * Writes go one at a time, so that an edit cannot slip in under a save.
   * @template T
   * @param {() => Promise<T>} write
   */
  #inTurn(write) {
    this.#writesBegun++;
    const result = this.#writing.then(write);
    this.#writing = result.catch(() => {});
    return result;
  }

  /** @param {string | null} id */
  #find(id) {
    return this.all.find(({ deck }) => deck.id === id);
  }

  /** @param {HeldDeck} held */
  #keep(held) {
    const index = this.all.findIndex(({ deck }) => deck.id === held.deck.id);
    this.all = index < 0 ? [...this.all, held] : this.all.with(index, held);
  }

  /** @param {HeldDeck} held */
  #show(held) {
    this.#keep(held);
    this.#activeId = held.deck.id;
    this.#written();
    return held;
  }

  /** @param {HeldDeck[]} decks When the active one is not among them, the one that takes its place is. */
  #replaceAll(decks) {
    const place = this.all.indexOf(this.active);
    this.all = decks.length ? decks : [{ deck: blankDeck(), revision: null }];
    this.#activeId = (this.#find(this.#activeId) ?? this.all[Math.min(place, this.all.length - 1)]).deck.id;
  }

  #written() {
    this.conflict = null;
    this.dispatchEvent(new Event('change'));
    this.dispatchEvent(new Event('written'));
  }
}
