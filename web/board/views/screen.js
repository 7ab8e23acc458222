/** @import { Decks } from '../model/decks.js' */
/** @import { Feeds } from '../model/feeds.js' */
/** @import { Stores } from '../model/stores.js' */

import { Notices } from '../../common/review/notices.js';
import { UndoBar } from '../../common/review/undo-bar.js';
import { Verdicts } from '../../common/review/verdicts.js';
import { button, note } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { chooseFiles } from '../../common/ui/files.js';
import { exportDeck, importDeck } from '../model/deck-file.js';
import { Unreachable } from '../model/stores.js';
import { nameInAddress } from './back.js';
import { Banners } from './banners.js';
import { Columns } from './columns.js';
import { DeckForm } from './deck-form.js';
import { openDialog } from './dialog.js';
import { Keys } from './keys.js';
import { Masthead } from './masthead.js';
import { openSettings } from './settings.js';

/** Puts the board on the page, and leads each control to the function that its tool calls too. */
export class Screen {
  /** @type {Set<string>} The decks that the person asked to save while the store was away. */
  #toSave = new Set();
  #decks;
  #banners;

  /** @param {{stores: Stores, decks: Decks, feeds: Feeds}} parts */
  constructor({ stores, decks, feeds }) {
    this.#decks = decks;
    // Before the banners hear of it, so that one about a save that is now under way just goes.
    decks.addEventListener('reached', () => this.#saveWaiting());
    this.#banners = new Banners(stores, decks);
    const formParts = { stores, decks, banners: this.#banners };
    const empty = h(
      'div',
      { class: 'message' },
      h('h2', {}, 'This deck has no columns'),
      h(
        'p',
        {},
        'A column lists annotations by status, search, page, source file or author, and keeps itself current.',
      ),
      button('Add a column', () => new DeckForm(formParts, decks.active).addColumn(), 'primary'),
    );
    const verdicts = new Verdicts();
    const columns = new Columns(stores, verdicts, empty);
    const project = stores.site.connections[0].displayName ?? 'remarq';
    const masthead = new Masthead(decks, project, {
      onNew: () => new DeckForm(formParts, null),
      onEdit: () => new DeckForm(formParts, decks.active),
      onSave: () => this.#save(decks.active.deck.id),
      onExport: () => exportDeck(decks.active.deck),
      onImport: () => chooseFiles('.json', ([file]) => this.#attempt(importDeck(decks, file))),
      onDelete: () => this.#confirmDelete(),
      onSettings: () => openSettings(stores.usual.link, () => columns.detail?.review.update(true)),
    });
    const notices = stores.all.map(({ client }) => new Notices(client));
    const floating = [...notices, new UndoBar(verdicts, { isFloating: true })];
    const corner = h(
      'section',
      { class: 'notices stack', 'aria-label': 'Notices' },
      ...floating.map(({ element }) => element),
    );
    fill(document.body, masthead.element, this.#banners.element, columns.element, corner);
    new Keys(columns, verdicts);

    let namedId = '';
    const showDecks = () => {
      if (namedId !== decks.active.deck.id) nameInAddress(decks.active.deck.id);
      namedId = decks.active.deck.id;
      masthead.update();
      columns.update(feeds.all);
      this.#banners.update();
    };
    const showStores = () => {
      for (const notice of notices) notice.update();
      this.#banners.update();
    };
    feeds.addEventListener('change', showDecks);
    for (const { client } of stores.all) client.addEventListener('change', showStores);
    showDecks();
    showStores();
  }

  /**
   * @param {Promise<unknown>} change
   * @param {string} [ifFailed]
   */
  #attempt(change, ifFailed) {
    change.catch((error) => this.#banners.showFailure(error, ifFailed));
  }

  /** @param {string} id */
  #save(id) {
    this.#decks.save(id).catch((error) => {
      const waits = error instanceof Unreachable;
      if (waits) this.#toSave.add(id);
      this.#banners.showFailure(
        error,
        waits ? 'Keep this tab open, and the deck is saved once the store is back.' : '',
      );
    });
  }

  #saveWaiting() {
    if (!this.#toSave.size) return;
    const waiting = this.#decks.all.filter(({ deck }) => this.#toSave.has(deck.id));
    this.#toSave.clear();
    this.#banners.showFailure(null);
    for (const { deck } of waiting) this.#save(deck.id);
  }

  #confirmDelete() {
    const decks = this.#decks;
    const { deck, revision } = decks.active;
    const remove = () => {
      dialog.close();
      this.#attempt(decks.delete(deck.id, revision ?? undefined), `“${deck.title}” was not deleted.`);
    };
    const dialog = openDialog(
      `Delete “${deck.title}”?`,
      'question',
      note('Its annotations stay. There is no undo.'),
      h(
        'div',
        { class: 'row end' },
        button('Cancel', () => dialog.close()),
        button('Delete for good', remove, 'danger'),
      ),
    );
  }
}
