/** @import { Form } from '../../common/review/forms.js' */
/** @import { Held, Verdicts } from '../../common/review/verdicts.js' */
/** @import { Action } from '../../common/wire/types.js' */
/** @import { Feed } from '../model/feed.js' */
/** @import { Stores } from '../model/stores.js' */
import { formOf } from '../../common/review/forms.js';
import { VERDICTS } from '../../common/review/verdicts.js';
import { h } from '../../common/ui/dom.js';
import { StoredValue } from '../../common/wire/storage.js';
import { closeOnBack } from './back.js';
import { arrange } from './children.js';
import { ColumnView } from './column.js';
import { Detail } from './detail.js';

/**
 * An annotation and where it last stood. It may leave that column at any moment.
 * @typedef {{connectionId: string, id: string, column?: ColumnView, index: number}} Place
 */

/** The active deck's columns, and the annotation that is open beside them. */
export class Columns {
  /** @type {ColumnView[]} */
  views = [];
  /** @type {Detail | null} */
  detail = null;
  /** @type {Place | null} */
  place = null;
  #row = h('div', { class: 'columns' });
  #announcer = h('div', { class: 'unseen', role: 'status' });
  /** @type {StoredValue<{connectionId: string, id: string, form: Form}>} Typed text survives a reload. */
  #unfinished = new StoredValue('sessionStorage', 'board-form');
  #stores;
  #verdicts;
  #empty;

  /**
   * @param {Stores} stores
   * @param {Verdicts} verdicts
   * @param {HTMLElement} empty What a deck without columns shows.
   */
  constructor(stores, verdicts, empty) {
    this.#verdicts = verdicts;
    this.#stores = stores;
    this.#empty = empty;
    this.element = h('main', { class: 'desk' }, this.#row, this.#announcer);
    for (const { client } of stores.all) client.addEventListener('change', () => this.detail?.update());
    verdicts.addEventListener('undone', (event) => this.#returnTo(/** @type {CustomEvent} */ (event).detail));
    this.#resume();
  }

  /** @param {Feed[]} feeds */
  update(feeds) {
    const previous = this.views;
    this.views = feeds.map((feed) => previous.find((view) => view.feed === feed) ?? this.#viewOf(feed));
    for (const view of previous) if (!this.views.includes(view)) view.close();
    for (const view of this.views) view.update();
    arrange(this.#row, feeds.length ? this.views.map(({ element }) => element) : [this.#empty]);
  }

  /**
   * @param {ColumnView} column
   * @param {string} id
   */
  open(column, id) {
    if (this.detail?.review.actions.holdsText) {
      this.#announcer.textContent = 'Finish or cancel this text first.';
      this.detail.review.actions.focusField();
      return;
    }
    const index = column.cards.findIndex((card) => card.id === id);
    this.#show({ connectionId: column.feed.column.connectionId, id, column, index }, null);
    column.cards[index].element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /**
   * Opens a neighbour of the open annotation.
   * @param {1 | -1} step
   * @returns {boolean} Whether there was one.
   */
  openNeighbour(step) {
    const { column, id, index = 0 } = this.place ?? {};
    if (!column || !this.views.includes(column)) return false;
    const now = column.cards.findIndex((card) => card.id === id);
    // When the annotation has left, the next has moved up into its place.
    const onward =
      step > 0 ? column.cards.slice(now < 0 ? index : now + 1) : column.cards.slice(0, now < 0 ? index : now).reverse();
    // One whose verdict is on its way is about to leave.
    const card = onward.find((other) => !column.feed.store?.client.view(other.id)?.held);
    if (card) this.open(column, card.id);
    return Boolean(card);
  }

  close() {
    const { column, index = 0 } = this.place ?? {};
    this.#remove();
    (column?.element.isConnected ? column : this.views[0])?.focus(index);
  }

  /** @param {Feed} feed */
  #viewOf(feed) {
    const view = new ColumnView(feed, this.#stores.site, (column, id) => this.open(column, id));
    feed.addEventListener('change', () => {
      const index = view.cards.findIndex((card) => card.id === this.place?.id);
      if (this.place?.column === view && index >= 0) this.place.index = index;
    });
    return view;
  }

  /**
   * @param {Place} place
   * @param {Form | null} form
   */
  #show(place, form) {
    const { connectionId, id, column, index } = place;
    const store = this.#stores.get(connectionId);
    const view = store?.client.view(id);
    if (!store || !view) return;
    this.#remove();
    this.place = place;
    column?.cards[index].opener.setAttribute('aria-current', 'true');
    this.detail = new Detail(store, view, this.#stores.site, this.element, {
      verdicts: this.#verdicts,
      form,
      remember: (form) => this.#unfinished.write(form && { connectionId, id, form }),
      onClose: () => this.close(),
      onDone: (action) => this.#moveOn(action),
    });
    const { review, signal } = this.detail;
    closeOnBack(() => review.actions.close(), signal);
  }

  #remove() {
    this.detail?.remove();
    this.#row.querySelector('[aria-current]')?.removeAttribute('aria-current');
    this.#unfinished.write(null);
    this.detail = this.place = null;
  }

  /** @param {Action['action']} action */
  #moveOn(action) {
    if (!VERDICTS[action] || action === 'reopen') return;
    const hasNext = this.openNeighbour(1);
    if (!hasNext) this.close();
    const next = this.detail?.element.querySelector('.comment')?.textContent?.slice(0, 200);
    this.#announcer.textContent = `${VERDICTS[action]}.${hasNext ? ` Next: ${next}` : ''}`;
  }

  /** @param {Held} undone */
  #returnTo({ client, entry }) {
    this.#announcer.textContent = 'Undone.';
    const id = entry.annotationId;
    const connectionId = client.link.store ?? this.#stores.usualId;
    const holds = (/** @type {ColumnView | undefined} */ view) =>
      view?.element.isConnected && view.feed.store?.client === client && view.cards.some((card) => card.id === id);
    const column = [this.place?.column, ...this.views].find(holds);
    const index = column?.cards.findIndex((card) => card.id === id) ?? 0;
    if (!this.detail?.review.actions.holdsText) this.#show({ connectionId, id, column, index }, formOf(entry.body));
  }

  async #resume() {
    const unfinished = this.#unfinished.read();
    const store = unfinished?.form.text && this.#stores.get(unfinished.connectionId);
    if (!store) return;
    const answer = await store.ask('GET', `/annotations/${unfinished.id}`).catch(() => null);
    if (!answer || this.detail) return;
    store.client.accept(answer.view);
    this.#show({ ...unfinished, index: 0 }, unfinished.form);
  }
}
