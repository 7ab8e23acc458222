/** @import { Annotation, SourceLine, View } from '../../common/wire/types.js' */
/** @import { Store } from './stores.js' */
/** @import { Column } from './types.js' */

const PAGE_SIZE = 20;
/** A busy store is read again this often at most. */
const REFRESH_PAUSE_MS = 150;
/** When more pages than this have arrived above the held ones, the oldest annotations are let go. */
const MOST_NEW_PAGES = 5;

/** @typedef {{views: View[], sources: (SourceLine | null)[], total: number, next: string | null}} Page */

/**
 * One column's annotations: the store's first so many, kept current. Fires `change`.
 * Only the store knows what matches a source, so any change there has the held pages read again.
 */
export class Feed extends EventTarget {
  /** @type {'loading' | 'ready' | 'error'} */
  status = 'loading';
  /** @type {string | null} */
  error = null;
  total = 0;
  /** @type {Map<string, SourceLine | null>} Where each one's element was at the last read, by id. */
  sources = new Map();
  /** @type {string[]} */
  #ids = [];
  /**
   * Where the held pages end: the cursor for the next, and the last annotation before it. Null at the end of the store.
   * @type {{next: string, last: Annotation} | null}
   */
  #edge = null;
  /** @type {Promise<void> | null} */
  #refreshing = null;
  /** @type {Promise<View[]> | null} */
  #extending = null;
  #isStale = false;
  #pause = 0;
  #life = new AbortController();

  /**
   * @param {Column} column
   * @param {Store | undefined} store
   */
  constructor(column, store) {
    super();
    this.column = column;
    this.store = store;
    store?.addEventListener('stale', () => this.#invalidate(), { signal: this.#life.signal });
    this.refresh();
  }

  get views() {
    return this.#ids.flatMap((id) => this.store?.client.view(id) ?? []);
  }

  get hasMore() {
    return this.#edge !== null;
  }

  get loading() {
    return Boolean(this.#refreshing ?? this.#extending);
  }

  get isRefreshing() {
    return this.#refreshing !== null;
  }

  close() {
    this.#life.abort();
  }

  refresh() {
    if (this.loading) return this.#invalidate();
    this.#isStale = false;
    this.#refreshing = this.#track(this.#readHeldPages()).catch(() => {});
    this.#changed();
  }

  /** @returns {Promise<View[]>} The annotations that the next page added. Overlapping calls share one request. */
  async loadMore() {
    if (this.#refreshing) throw new Error('The column is loading. Try again once it has finished.');
    if (!this.#extending && (this.#edge || this.error)) {
      this.#extending = this.#track(this.#readNextPage());
      this.#changed();
    }
    return this.#extending ?? [];
  }

  async #readHeldPages() {
    const edge = this.column.source.order === 'Top' ? null : this.#edge;
    const heldPages = Math.ceil(this.#ids.length / PAGE_SIZE);
    const mostPages = heldPages + (this.#ids.length && (edge || !this.#edge) ? MOST_NEW_PAGES : 0);
    const isBeyond = (/** @type {View} */ view) => edge !== null && isOlder(view.annotation, edge.last);
    const reachesEdge = (/** @type {View} */ view) => edge !== null && !isOlder(edge.last, view.annotation);

    const pages = [await this.#read(null)];
    let [last] = pages;
    while (last.next && pages.length < mostPages && !last.views.some(reachesEdge)) {
      last = await this.#read(last.next);
      pages.push(last);
    }

    // The column ends where it did, so that the next page neither repeats an annotation nor skips one.
    const views = pages.flatMap((page) => page.views);
    const kept = views.filter((view) => !isBeyond(view));
    const keepsEdge = pages.length > 1 && kept.length < views.length;
    this.#ids = [];
    this.#take({ ...last, views: keepsEdge ? kept : views });
    if (keepsEdge) this.#edge = edge;
  }

  async #readNextPage() {
    // Without an edge, the last attempt failed on the first page.
    const page = await this.#read(this.#edge?.next ?? null);
    if (this.error && this.#ids.length) this.#isStale = true;
    return this.#take(page);
  }

  /**
   * @param {string | null} after
   * @returns {Promise<Page>}
   */
  async #read(after) {
    if (!this.store) throw new Error(`This project has no connection named ${this.column.connectionId}.`);
    const page = await this.store.ask('POST', '/posts', { source: this.column.source, after: after ?? undefined });
    if (this.#life.signal.aborted) throw new Error('The deck or the column was swapped before the page arrived.');
    for (const [index, view] of page.views.entries()) this.sources.set(view.annotation.id, page.sources[index]);
    return page;
  }

  /**
   * @param {Page} page
   * @returns {View[]} Those that are new to the column. A ranking can shift between two pages.
   */
  #take({ views, total, next }) {
    const held = new Set(this.#ids);
    const added = views.filter(({ annotation: { id } }) => !held.has(id) && held.add(id));
    for (const view of views) this.store?.client.accept(view);
    this.#ids = [...held];
    this.total = total;
    this.#edge = next ? { next, last: views[views.length - 1].annotation } : null;
    return added;
  }

  /**
   * @template T
   * @param {Promise<T>} reading
   */
  async #track(reading) {
    try {
      const result = await reading;
      [this.status, this.error] = ['ready', null];
      return result;
    } catch (error) {
      [this.status, this.error] = ['error', /** @type {Error} */ (error).message];
      throw error;
    } finally {
      this.#refreshing = this.#extending = null;
      this.#pause = setTimeout(() => {
        this.#pause = 0;
        if (this.#isStale) this.#invalidate();
      }, REFRESH_PAUSE_MS);
      this.#changed();
    }
  }

  #invalidate() {
    this.#isStale = true;
    if (!this.loading && !this.#pause && !this.#life.signal.aborted) this.refresh();
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }
}

/**
 * The order in which a store pages.
 * @param {Annotation} one
 * @param {Annotation} other
 */
const isOlder = (one, other) =>
  one.timestamp === other.timestamp ? one.id < other.id : one.timestamp < other.timestamp;
