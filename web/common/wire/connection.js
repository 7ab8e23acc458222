/** @import { Annotation, ConnectionState, ExportFormat, Link, LinkListener, OutboxEntry, ServerMessage } from './types.js' */
import { StoredValue } from './storage.js';

const PROTOCOL = 2;
const CLOSED_UNAUTHORIZED = 4401;
const CLOSED_OTHER_PROJECT = 4409;
const CLOSED_STORE_FAILED = 4500;
const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000];
const REQUEST_TIMEOUT_MS = 30_000;
const MOST_IMPORT_MIB = 32;
/** Finished annotations are hidden until someone asks, so a page starts with the newest. */
const FINISHED_AT_FIRST = 200;
/** Not paired, not allowed, too slow, too early and too many can all end without the request changing. */
const PASSING = [401, 403, 407, 408, 421, 423, 425, 429];

/**
 * A token that the page's origin hands out is never stored, so `token` may be null.
 * @param {string} base
 * @returns {StoredValue<{token: string | null, projectId: string}>}
 */
export const storedPairing = (base) => new StoredValue('localStorage', `pairing:${base}`);

/**
 * The link to one project's server: finds a token, holds the live socket open, and says why when it cannot.
 * @implements {Link}
 */
export class Connection {
  /** @type {ConnectionState} */
  state = 'connecting';
  cause = '';
  /** @type {string | null} */
  user = null;
  /** @type {string | null} */
  projectId;
  /** @type {string | null} */
  #token;
  #pairing;
  /** Once a server has named its project, the page belongs to it until a person pairs it again. */
  #bound = false;
  /** @type {string | undefined} The project whose token a person gave this page. */
  #pairedWith;
  #failures = 0;
  #attempt = new AbortController();
  /** @type {WebSocket | undefined} */
  #socket;
  #snapshot;
  #finished = FINISHED_AT_FIRST;
  #listener;

  /**
   * @param {object} target
   * @param {string} target.base The server's URL, without a final slash.
   * @param {string} [target.store] One of its connections, when not the usual one.
   * @param {boolean} [target.snapshot] False to hear of changes only.
   * @param {LinkListener} listener
   * @param {AbortSignal} signal
   */
  constructor({ base, store, snapshot = true }, listener, signal) {
    this.base = base;
    this.store = store;
    this.#snapshot = snapshot;
    this.#listener = listener;
    this.#pairing = storedPairing(base);
    const remembered = this.#pairing.read();
    this.#token = remembered?.token ?? null;
    this.projectId = remembered?.projectId ?? null;
    if (remembered?.token) this.#pairedWith = remembered.projectId;

    const resume = () => document.hidden || this.state === 'connected' || this.connect();
    document.addEventListener('visibilitychange', resume, { signal });
    addEventListener('storage', () => this.#adoptPairing(), { signal });
    signal.addEventListener('abort', () => this.#attempt.abort());
  }

  /** Whether the server takes this page's requests, even if its store may fail them. */
  get isAnswered() {
    return this.state === 'connected' || this.state === 'store-failed';
  }

  /** Whether a token from a person is what the page lacks. */
  get wantsToken() {
    return this.state === 'unpaired' || (this.state === 'other-project' && this.#pairedWith !== undefined);
  }

  /**
   * @param {string} token
   * @returns {Promise<boolean>} Whether the server accepted it.
   */
  pair(token) {
    this.#token = token.trim();
    this.#bound = false;
    this.#pairedWith = undefined;
    return this.connect();
  }

  /** @returns {Promise<boolean>} Whether this attempt got through. Failed attempts are repeated regardless. */
  async connect() {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;

    const granted = await this.#askOwnOrigin();
    if (signal.aborted) return false;
    const token = granted ?? this.#token;
    if (!token) {
      this.#fail((await this.#diagnose()) ?? 'unpaired', signal);
      return false;
    }

    return new Promise((resolve) => {
      const socket = new WebSocket(this.#url('/live').replace(/^http/, 'ws'));
      this.#socket = socket;
      signal.addEventListener('abort', () => socket.close());
      const project = granted ? undefined : this.#pairedWith;
      const greeting = { token, project, snapshot: this.#snapshot, finished: this.#finished };
      socket.onopen = () => socket.send(JSON.stringify(greeting));
      /** @type {ServerMessage[]} */
      const received = [];
      socket.onmessage = ({ data }) => {
        if (signal.aborted) return;
        received.push(JSON.parse(data));
        // The greeting comes before the store is read, so it does not show that a failed one is back.
        if (this.state === 'store-failed' && received.at(-1)?.type === 'hello') return;
        for (const message of received.splice(0)) {
          if (message.type === 'hello') resolve(this.#greet(message, token, !granted));
          if (this.state === 'connected') this.#listener.onMessage(message);
        }
      };
      socket.onclose = async (event) => {
        if (event.code === CLOSED_STORE_FAILED) this.#token = token;
        if (!signal.aborted) this.#fail(await this.#explain(event, Boolean(granted)), signal);
        resolve(false);
      };
    });
  }

  askForAllFinished() {
    if (this.#finished !== FINISHED_AT_FIRST) return;
    this.#finished = 2 ** 31;
    this.connect();
  }

  /** @returns {Annotation[]} It blocks the page, for the script API that has no promise to give. */
  readStore() {
    const reading = new XMLHttpRequest();
    reading.open('GET', this.#url('/store'), false);
    reading.setRequestHeader('authorization', `Bearer ${this.#token}`);
    reading.send();
    const answer = JSON.parse(reading.responseText);
    if (reading.status !== 200) throw new Refused(reading.status, answer);
    return answer.store.annotations;
  }

  /**
   * @param {string} id Of the server's question.
   * @param {unknown} answer
   */
  answer(id, answer) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ id, answer }));
  }

  /** @param {OutboxEntry} entry */
  async deliver({ annotationId, operationId, projectId, body, heldUntil }) {
    const path = `/annotations/${annotationId}`;
    const { image } = body;
    const action = { ...body, operationId, projectId: projectId ?? this.projectId };
    try {
      const response = await (image
        ? this.request('PUT', `${path}/images/${image.id}?kind=${image.kind}`, image.blob)
        : this.request('POST', `${path}/actions`, action, Boolean(heldUntil)));
      return { view: (await response.json()).view };
    } catch (error) {
      if (error instanceof Refused && error.isFinal) return { refusal: { code: error.code, message: error.message } };
      throw error;
    }
  }

  /**
   * @param {string} annotationId
   * @param {string} imageId
   */
  async image(annotationId, imageId) {
    return (await this.request('GET', `/annotations/${annotationId}/images/${imageId}`)).blob();
  }

  /** @param {ExportFormat} format */
  async export(format) {
    return (await this.request('GET', `/export?format=${encodeURIComponent(format)}`)).text();
  }

  /** @param {Blob} file */
  async import(file) {
    if (file.size > MOST_IMPORT_MIB * 2 ** 20) {
      throw new Error(
        `a page can send up to ${MOST_IMPORT_MIB} MiB. Run \`remarq import\` with this file in your project`,
      );
    }
    return (await this.request('POST', '/import', new Blob([file], { type: 'application/json' }))).json();
  }

  /**
   * Rejects unless the server agreed.
   * @param {string} method
   * @param {string} path
   * @param {object} [content] A blob, or a value to send as JSON.
   * @param {boolean} [keepalive] Whether it outlives the page.
   */
  async request(method, path, content, keepalive) {
    if (!this.isAnswered) throw new Error('remarq is not connected');
    // Not `instanceof`, which fails for a picture drawn in the tour's frame.
    const blob = content && 'arrayBuffer' in content ? /** @type {Blob} */ (content) : null;
    const body = blob ?? (content && JSON.stringify(content));
    const type = blob?.type ?? 'application/json';
    const headers = { authorization: `Bearer ${this.#token}`, ...(body && { 'content-type': type }) };
    const response = await request(this.#url(path), { method, headers, body, keepalive });
    if (!response.ok) throw new Refused(response.status, await response.json());
    return response;
  }

  /** @param {string} path */
  #url(path) {
    const url = new URL(this.base + path);
    if (this.store) url.searchParams.set('connection', this.store);
    return url.href;
  }

  /** Pairing one tab pairs them all. */
  #adoptPairing() {
    const token = this.#pairing.read()?.token;
    if (!this.wantsToken || !token || token === this.#token) return;
    this.#token = token;
    this.connect();
  }

  /**
   * @param {{protocol: number, projectId: string, user: string | null}} hello
   * @param {string} token
   * @param {boolean} pasted
   */
  #greet({ protocol, projectId, user }, token, pasted) {
    if (protocol !== PROTOCOL) this.#enter('incompatible');
    else if (this.#bound && projectId !== this.projectId) this.#enter('other-project');
    else {
      this.#bound = true;
      this.#failures = 0;
      this.#token = token;
      this.projectId = projectId;
      this.#pairedWith = pasted ? projectId : undefined;
      this.user = user;
      this.#pairing.write({ token: pasted ? token : null, projectId });
      this.#enter('connected');
    }
    return this.state === 'connected';
  }

  /** @returns {Promise<string | null>} */
  async #askOwnOrigin() {
    if (new URL(this.base).origin !== location.origin) return null;
    const config = await request(`${location.origin}/__web-remarq/config.json`)
      .then((response) => response.json())
      .catch(() => null);
    return config?.token ?? null;
  }

  /**
   * @param {CloseEvent} event
   * @param {boolean} granted
   * @returns {Promise<ConnectionState>}
   */
  async #explain({ code, reason }, granted) {
    this.cause = reason;
    if (code === CLOSED_STORE_FAILED) return 'store-failed';
    if (code === CLOSED_OTHER_PROJECT) return 'other-project';
    if (code === CLOSED_UNAUTHORIZED) return granted ? 'connecting' : 'unpaired';
    // A healthy server that keeps refusing the socket has none. Once may only be a restart.
    const refusesSocket = !this.#bound && this.#failures > 1;
    return (await this.#diagnose()) ?? (refusesSocket ? 'incompatible' : 'offline');
  }

  /**
   * A browser hides why a socket failed, so plain requests have to find out.
   * @returns {Promise<ConnectionState | null>} Null when the server would talk to this page, given its token.
   */
  async #diagnose() {
    const health = await request(`${this.base}/health`).catch(() => null);
    if (!health?.ok) return 'offline';
    if ((await health.json().catch(() => null))?.protocol !== PROTOCOL) return 'incompatible';
    const guarded = await request(`${this.base}/store`).catch(() => null);
    return guarded && guarded.status !== 403 ? null : 'forbidden';
  }

  /**
   * @param {ConnectionState} state
   * @param {AbortSignal} signal
   */
  #fail(state, signal) {
    if (signal.aborted) return;
    this.#enter(state);
    // Without a token only a person can help, and a hidden tab tries again when it is shown.
    if (document.hidden || (state === 'unpaired' && !this.#bound)) return;
    const delay = RETRY_DELAYS_MS[Math.min(this.#failures++, RETRY_DELAYS_MS.length - 1)];
    const timer = setTimeout(() => this.connect(), delay);
    signal.addEventListener('abort', () => clearTimeout(timer));
  }

  /** @param {ConnectionState} state */
  #enter(state) {
    this.state = state;
    this.#listener.onState();
  }
}

export class Refused extends Error {
  /**
   * @param {number} status
   * @param {{error: string, code: string, details?: unknown}} answer
   */
  constructor(status, { error, code, details }) {
    super(error);
    this.code = code;
    this.details = details;
    /** Whether asking again is pointless. */
    this.isFinal = status < 500 && !PASSING.includes(status) && code !== 'wrong_project';
  }
}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 */
function request(url, init) {
  return fetch(url, { cache: 'no-store', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...init });
}
