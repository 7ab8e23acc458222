/** @import { ConnectionState, ServerMessage } from './types.js' */
import { StoredValue } from './storage.js';

const PROTOCOL = 2;
const CLOSED_UNAUTHORIZED = 4401;
const CLOSED_STORE_FAILED = 4500;
const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000];
const REQUEST_TIMEOUT_MS = 10_000;

/** The link to one project's server: finds a token, holds the live socket open, and says why when it cannot. */
export class Connection {
  /** @type {ConnectionState} */
  state = 'connecting';
  /** The server's own words, when its store failed. */
  cause = '';
  /** @type {string | null} */
  projectId;
  /** @type {string | null} */
  #token;
  /** @type {StoredValue<{token: string | null, projectId: string}>} */
  #pairing;
  /** Once a server has named its project, the page belongs to it until a person pairs it again. */
  #bound = false;
  #failures = 0;
  #attempt = new AbortController();
  #listener;

  /**
   * @param {string} base The server's URL, without a final slash.
   * @param {{onState: () => void, onMessage: (message: ServerMessage) => void}} listener
   * @param {AbortSignal} signal
   */
  constructor(base, listener, signal) {
    this.base = base;
    this.#listener = listener;
    this.#pairing = new StoredValue('localStorage', `pairing:${base}`);
    const remembered = this.#pairing.read();
    this.#token = remembered?.token ?? null;
    this.projectId = remembered?.projectId ?? null;

    const resume = () => document.hidden || this.state === 'connected' || this.connect();
    document.addEventListener('visibilitychange', resume, { signal });
    signal.addEventListener('abort', () => this.#attempt.abort());
  }

  /**
   * @param {string} token
   * @returns {Promise<boolean>} Whether the server accepted it.
   */
  pair(token) {
    this.#token = token.trim();
    this.#bound = false;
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
      const socket = new WebSocket(`${this.base.replace(/^http/, 'ws')}/live`);
      signal.addEventListener('abort', () => socket.close());
      socket.onopen = () => socket.send(JSON.stringify({ token }));
      socket.onmessage = ({ data }) => {
        if (signal.aborted) return;
        /** @type {ServerMessage} */
        const message = JSON.parse(data);
        if (message.type === 'hello') resolve(this.#greet(message, token, !granted));
        if (this.state === 'connected') this.#listener.onMessage(message);
      };
      socket.onclose = async (event) => {
        if (!signal.aborted) this.#fail(await this.#explain(event, Boolean(granted)), signal);
        resolve(false);
      };
    });
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  post(path, body) {
    return request(this.base + path, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.#token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  }

  /**
   * @param {{protocol: number, projectId: string}} hello
   * @param {string} token
   * @param {boolean} pasted A token that the page's origin hands out is never stored.
   */
  #greet({ protocol, projectId }, token, pasted) {
    if (protocol !== PROTOCOL) this.#enter('incompatible');
    else if (this.#bound && projectId !== this.projectId) this.#enter('other-project');
    else {
      this.#bound = true;
      this.#failures = 0;
      this.#token = token;
      this.projectId = projectId;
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

/**
 * @param {string} url
 * @param {RequestInit} [init]
 */
function request(url, init) {
  return fetch(url, { cache: 'no-store', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...init });
}
