/** @import { Feed } from '../model/feed.js' */
/** @import { Site } from '../model/types.js' */
import { button, prose } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { inWords } from '../model/deck.js';
import { AnnotationCard } from './annotation-card.js';
import { arrange } from './children.js';

const USUAL_POST_PX = 104;
const STORE_NAMES = { local: 'Local', supabase: 'Supabase' };

/** @param {string} connectionId */
export const storeName = (connectionId) => Reflect.get(STORE_NAMES, connectionId) ?? connectionId;

/** A feed on screen. It asks for the next page as its end comes near. */
export class ColumnView {
  /** @type {AnnotationCard[]} */
  cards = [];
  #title = h('h2', { dir: 'auto' });
  #count = h('span', { class: 'total' });
  #subtitle = h('p', { class: 'note', dir: 'auto' });
  #problem = h('div', { class: 'column-problem', role: 'alert' });
  #list = h('ul', { class: 'annotations' });
  #state = h('p', { class: 'column-state' });
  #more = button('Load more', () => this.#loadMore(), 'quiet');
  #scroller = h('div', { class: 'column-scroller' }, this.#list, this.#state, this.#more);
  #nearEnd = new IntersectionObserver(
    (entries) => entries.at(-1)?.isIntersecting && !this.feed.error && this.#loadMore(),
    {
      root: this.#scroller,
      rootMargin: '300px',
    },
  );
  #life = new AbortController();
  #shownError = '';
  #site;
  #onOpen;

  /**
   * @param {Feed} feed
   * @param {Site} site
   * @param {(column: ColumnView, id: string) => void} onOpen
   */
  constructor(feed, site, onOpen) {
    this.feed = feed;
    this.#site = site;
    this.#onOpen = onOpen;
    const header = h('header', {}, h('div', { class: 'row' }, this.#title, this.#count), this.#subtitle);
    this.element = h('div', { class: 'column', role: 'group', tabindex: -1 }, header, this.#problem, this.#scroller);
    const listening = { signal: this.#life.signal };
    feed.addEventListener('change', () => this.update(), listening);
    feed.store?.client.addEventListener('change', () => this.#showPosts(), listening);
  }

  close() {
    this.#life.abort();
    this.#nearEnd.disconnect();
  }

  update() {
    const { column, status, error, total, hasMore, loading } = this.feed;
    const source = inWords(column.source);
    const facts = [
      source !== column.title && source,
      this.#site.connections.length > 1 && storeName(column.connectionId),
    ];
    this.element.ariaLabel = this.#title.textContent = column.title || source;
    this.element.ariaBusy = String(status === 'loading');
    this.#subtitle.textContent = facts.filter(Boolean).join(' · ');
    this.#count.textContent = status === 'ready' || total ? String(total) : '';
    this.#showPosts();
    this.#showError(error ?? '');

    this.#state.textContent = status === 'loading' ? 'Loading…' : status === 'ready' && !total ? 'Nothing here' : '';
    this.#more.hidden = !hasMore;
    // Observing anew reports at once whether the end is still in view.
    this.#nearEnd.disconnect();
    if (hasMore && !loading && this.cards.length === this.feed.views.length) this.#nearEnd.observe(this.#more);
  }

  #showPosts() {
    const { store, views } = this.feed;
    if (!store) return;
    const focused = this.cards.findIndex(({ element }) => element.contains(document.activeElement));
    const known = new Map(this.cards.map((card) => [card.id, card]));
    // A column's first frame draws only what fits the window. The rest of the page follows in the next.
    const fitting = this.cards.length ? views.length : Math.ceil(innerHeight / USUAL_POST_PX);
    if (fitting < views.length) requestAnimationFrame(() => setTimeout(() => this.update()));
    this.cards = views.slice(0, fitting).map((view) => {
      const { id } = view.annotation;
      const card = known.get(id) ?? new AnnotationCard(id, store.link, this.#site, () => this.#onOpen(this, id));
      card.update(view, this.feed.sources.get(id));
      return card;
    });
    arrange(
      this.#list,
      this.cards.map(({ element }) => element),
    );
    if (focused >= 0 && !this.element.contains(document.activeElement)) this.focus(focused);
  }

  /** @param {number} index Of an annotation, or as near to it as there is one. */
  focus(index) {
    (this.cards[Math.max(0, Math.min(index, this.cards.length - 1))]?.opener ?? this.element).focus();
  }

  /** @param {string} error */
  #showError(error) {
    if (error === this.#shownError) return;
    this.#shownError = error;
    fill(this.#problem, error && h('p', {}, ...prose(error)), error && button('Try again', () => this.feed.refresh()));
  }

  #loadMore() {
    // A failure shows as the column's error.
    this.feed.loadMore().catch(() => {});
  }
}
