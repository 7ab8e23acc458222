/** @import { Decks } from '../model/decks.js' */
/** @import { Feeds } from '../model/feeds.js' */
/** @import { Stores } from '../model/stores.js' */

import { Notices } from '../../common/review/notices.js';
import { UndoBar } from '../../common/review/undo-bar.js';
import { Verdicts } from '../../common/review/verdicts.js';
import { button } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { chooseFiles } from '../../common/ui/files.js';
import { exportDeck, importDeck } from '../model/deck-file.js';
import { Banners } from './banners.js';
import { Columns } from './columns.js';
import { DeckForm } from './deck-form.js';
import { openDialog } from './dialog.js';
import { Keys } from './keys.js';
import { Masthead } from './masthead.js';
import { openSettings } from './settings.js';

/** Puts the board on the page, and leads each control to the function that its tool calls too. */
export class Screen {
  #decks;
  #banners;

  /** @param {{stores: Stores, decks: Decks, feeds: Feeds}} parts */
  constructor({ stores, decks, feeds }) {
    this.#decks = decks;
    this.#banners = new Banners(stores, decks);
    const empty = h(
      'div',
      { class: 'message' },
      h('h2', {}, 'This deck has no columns'),
      h(
        'p',
        {},
        'A column lists annotations by status, search, page, source file or author, and keeps itself current.',
      ),
      button('Add a column', () => new DeckForm(stores, decks, decks.active).addColumn(), 'primary'),
    );
    const verdicts = new Verdicts();
    const columns = new Columns(stores, verdicts, empty);
    const project = stores.site.connections[0].displayName ?? 'remarq';
    const masthead = new Masthead(decks, project, {
      onNew: () => new DeckForm(stores, decks, null),
      onEdit: () => new DeckForm(stores, decks, decks.active),
      onSave: () => this.#attempt(decks.save(decks.active.deck.id)),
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

    const showDecks = () => {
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

  /** @param {Promise<unknown>} change */
  #attempt(change) {
    change.catch((error) => this.#banners.showFailure(error));
  }

  #confirmDelete() {
    const decks = this.#decks;
    const { deck, revision } = decks.active;
    const remove = () => {
      dialog.close();
      this.#attempt(decks.delete(deck.id, revision ?? undefined));
    };
    const dialog = openDialog(
      `Delete “${deck.title}”?`,
      'question',
      h('p', { class: 'note' }, 'Its annotations stay. There is no undo.'),
      h(
        'div',
        { class: 'row end' },
        button('Cancel', () => dialog.close()),
        button('Delete for good', remove, 'danger'),
      ),
    );
  }
}
