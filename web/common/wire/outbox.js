/** @import { OutboxEntry } from './types.js' */

const STORE = 'outbox';

/** @typedef {OutboxEntry & {file?: {type: string, bytes: ArrayBuffer}}} Stored */

/**
 * In a private window WebKit stores no blob, and never ends the transaction. It does store bytes.
 * @param {OutboxEntry} entry
 * @returns {Promise<Stored>}
 */
async function packed(entry) {
  if (!entry.body.image?.blob) return entry;
  const { blob, ...image } = entry.body.image;
  return { ...entry, body: { ...entry.body, image }, file: { type: blob.type, bytes: await blob.arrayBuffer() } };
}

/**
 * What release 0.1 left waiting has its blob in place.
 * @param {Stored} stored
 * @returns {OutboxEntry}
 */
function unpacked({ file, ...entry }) {
  if (file && entry.body.image) entry.body.image.blob = new Blob([file.bytes], { type: file.type });
  return entry;
}

/**
 * Actions that the server has not taken yet, in the order they were made. Every tab of the origin shares them through
 * IndexedDB. What the browser will not store is kept in memory instead.
 */
export class Outbox {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  /** @type {OutboxEntry[]} */
  #inMemory = [];
  /** @type {Promise<unknown>} An entry with an image takes longer to pack, and must not be overtaken. */
  #adding = Promise.resolve();
  #name;

  constructor(name = 'remarq') {
    this.#name = name;
  }

  /** Whether closing the tab now would lose an action. */
  get atRisk() {
    return this.#inMemory.some((entry) => !entry.refusal);
  }

  /** @returns {Promise<OutboxEntry[]>} */
  async list() {
    const stored = await this.#transact('readonly', (store) => store.getAll()).catch(() => []);
    return [...stored.map(unpacked), ...this.#inMemory];
  }

  /** @param {OutboxEntry[]} entries Stored together, or not at all. */
  async add(...entries) {
    const hold = () => this.#inMemory.push(...entries);
    const keep = async () => {
      // Stored entries are sent first, so none may be stored while an earlier one is held in memory.
      if (this.atRisk) return hold();
      const stored = await Promise.all(entries.map(packed));
      return this.#transact('readwrite', (store) => stored.map((entry) => store.add(entry))[0]);
    };
    this.#adding = this.#adding.then(keep).catch(hold);
    await this.#adding;
  }

  /**
   * @param {OutboxEntry} entry
   * @param {Partial<OutboxEntry>} changes
   */
  async update(entry, changes) {
    Object.assign(entry, changes);
    if (entry.position === undefined) return;
    const stored = await packed(entry);
    await this.#transact('readwrite', (store) => store.put(stored));
  }

  /** @param {OutboxEntry} entry */
  async remove(entry) {
    const { position } = entry;
    if (position === undefined) this.#inMemory = this.#inMemory.filter((other) => other !== entry);
    else await this.#transact('readwrite', (store) => store.delete(position));
  }

  /**
   * Resolves once the transaction has committed.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<T>}
   */
  async #transact(mode, work) {
    this.#database ??= this.#open();
    const transaction = (await this.#database).transaction(STORE, mode, { durability: 'strict' });
    const request = work(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.#name, 1);
      request.onupgradeneeded = () =>
        request.result.createObjectStore(STORE, { keyPath: 'position', autoIncrement: true });
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        // An app that clears its site data must not be blocked by this connection.
        database.onclose = database.onversionchange = () => {
          database.close();
          this.#database = null;
        };
        resolve(database);
      };
    });
  }
}
