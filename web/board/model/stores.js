/** @import { Site, StoreInfo } from './types.js' */
import { Client } from '../../common/wire/client.js';
import { Connection } from '../../common/wire/connection.js';

/** The store could not be asked. The same request may succeed once it is back. */
export class Unreachable extends Error {}

/**
 * One store's live link. Fires `state`, and `stale` when what was read from it may be out of date.
 * The board shows pages of a store, so unlike the overlay it asks for no snapshot.
 */
export class Store extends EventTarget {
  /** @type {StoreInfo['state']} */
  state = 'connecting';

  /**
   * @param {string} base
   * @param {string} [name] Nothing for the project's usual store.
   */
  constructor(base, name) {
    super();
    const { signal } = new AbortController();
    this.client = new Client(
      (listener) => new Connection({ base, store: name, snapshot: false }, listener, signal),
      signal,
    );
    this.link = /** @type {Connection} */ (this.client.link);
    // The server greets a page before it reads the store. Only its count of agents shows that changes will follow.
    this.client.addEventListener('agents', () => this.#enter('connected'));
    this.client.addEventListener('changes', () => this.dispatchEvent(new Event('stale')));
    this.client.addEventListener('change', () => {
      if (this.link.state !== 'connected' && this.link.state !== 'connecting') this.#enter('error');
    });
  }

  /** Why it is not connected. */
  get trouble() {
    switch (this.link.state) {
      case 'unpaired':
        return 'This browser is not paired. Run `remarq board` for a link that pairs it.';
      case 'other-project':
        return `Another project now answers at this address. ${this.link.wantsToken ? 'Run `remarq board` there' : 'Reload'} to see its board.`;
      case 'store-failed':
        return `The store cannot be read: ${this.link.cause}`;
      default:
        return 'remarq does not answer. Start it again, and the board will reconnect.';
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [content]
   */
  async ask(method, path, content) {
    await this.settled();
    if (this.state === 'error') throw new Unreachable(this.trouble);
    const response = await this.link.request(method, path, content).catch((error) => {
      throw error instanceof TypeError ? new Unreachable('remarq did not answer.') : error;
    });
    return response.json();
  }

  /** Resolves once the first attempt to connect has ended, either way. */
  async settled() {
    if (this.state === 'connecting')
      await new Promise((resolve) => this.addEventListener('state', resolve, { once: true }));
  }

  /** @param {StoreInfo['state']} state */
  #enter(state) {
    const previous = this.state;
    if (state === previous) return;
    this.state = state;
    this.dispatchEvent(new Event('state'));
    if (previous === 'error') this.dispatchEvent(new Event('stale'));
  }
}

/** The project's stores: the local one, and in team mode Supabase too. */
export class Stores {
  /** @type {Map<string, Store>} */
  #byId;

  /**
   * @param {Site} site
   * @param {Store} usual The one that new comments go to, which also keeps the decks.
   */
  constructor(site, usual) {
    this.site = site;
    this.usual = usual;
    this.usualId = site.connections[0].id;
    this.#byId = new Map(site.connections.map(({ id }, index) => [id, index ? new Store(usual.link.base, id) : usual]));
  }

  get all() {
    return [...this.#byId.values()];
  }

  /** @returns {StoreInfo[]} */
  get connections() {
    return this.site.connections.map((info) => ({ ...info, state: this.get(info.id)?.state ?? 'error' }));
  }

  /** @param {string} id */
  get(id) {
    return this.#byId.get(id);
  }
}
