/** @import { Service } from './team-database.js' */
/** @import { ConnectionState, Link, LinkListener, OutboxEntry, View } from './types.js' */
import { chosenName, StoredValue } from './storage.js';
import { call, fromBase64, TeamError, toBase64 } from './team-database.js';

const PROJECT_KEY = /^pk_[A-Za-z0-9]{32}$/;
const POLL_MS = 3000;
const LONGEST_PAUSE_MS = 30_000;

/**
 * The link straight to a team's database, for a page that has no remarq program behind it. It polls the change log
 * while the tab is shown.
 * @implements {Link}
 */
export class TeamLink {
  isDirect = true;
  /** @type {ConnectionState} */
  state = 'connecting';
  cause = '';
  user = null;
  /** @type {string | null} */
  projectId;
  /** @type {string | null} */
  #key;
  /** @type {StoredValue<{key: string, projectId: string}>} */
  #pairing;
  /** @type {number | null} Null until there has been a snapshot. */
  #cursor = null;
  #failures = 0;
  #attempt = new AbortController();
  #service;
  #listener;

  /**
   * @param {Service} service
   * @param {LinkListener} listener
   * @param {AbortSignal} signal
   */
  constructor(service, listener, signal) {
    this.base = service.api;
    this.#service = service;
    this.#listener = listener;
    this.#pairing = new StoredValue('localStorage', `team:${service.api}`);
    const remembered = this.#pairing.read();
    this.#key = remembered?.key ?? null;
    this.projectId = remembered?.projectId ?? null;

    const resume = () => document.hidden || this.connect();
    document.addEventListener('visibilitychange', resume, { signal });
    addEventListener('online', resume, { signal });
    addEventListener('storage', () => this.#adoptPairing(), { signal });
    signal.addEventListener('abort', () => this.#attempt.abort());
  }

  /**
   * @param {string} key
   * @returns {Promise<boolean>} Whether a project has it.
   */
  async pair(key) {
    // Anything else may be another secret, pasted by mistake.
    if (!PROJECT_KEY.test(key.trim())) return false;
    this.#key = key.trim();
    this.#cursor = null;
    return this.connect();
  }

  /** @returns {Promise<boolean>} Whether this poll got through. It plans the next. */
  async connect() {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    // The client that opens this link is not ready to hear from it until that call has returned.
    await Promise.resolve();
    try {
      if (!this.#key) this.#enter('unpaired');
      else if (this.#cursor === null) await this.#readAll(this.#key, signal);
      else await this.#readNews(signal);
      this.#failures = 0;
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
    if (!signal.aborted && this.#key) {
      const pause = Math.min(POLL_MS * 2 ** Math.max(this.#failures - 1, 0), LONGEST_PAUSE_MS);
      setTimeout(() => signal.aborted || document.hidden || this.connect(), pause);
    }
    return this.state === 'connected';
  }

  /** @param {OutboxEntry} entry */
  async deliver({ annotationId, operationId, projectId, heldUntil, body: { image, ...action } }) {
    const request = {
      ...action,
      ...(image?.blob && { image: image.id, kind: image.kind, bytes: await toBase64(image.blob) }),
      // A reviewer may write first and give their name afterwards.
      actorName: action.actorName ?? chosenName.read(),
      operationId,
      projectId: projectId ?? this.projectId,
    };
    try {
      const input = { annotation: annotationId, request };
      const sending = { name: 'remarq_act', input, projectKey: this.#key ?? '', keepalive: Boolean(heldUntil) };
      return { view: (await call(this.#service, sending)).view };
    } catch (error) {
      if (!(error instanceof TeamError && error.isFinal)) throw error;
      return { refusal: { code: error.code, message: error.message } };
    }
  }

  /**
   * @param {string} annotation
   * @param {string} image
   */
  async image(annotation, image) {
    return fromBase64(await this.#call('remarq_image', { annotation, image }));
  }

  export() {
    return Promise.reject(new Error('this page has no remarq program behind it. Run `remarq export`'));
  }

  import() {
    return Promise.reject(new Error('this page has no remarq program behind it. Run `remarq import`'));
  }

  /**
   * @param {string} key
   * @param {AbortSignal} signal
   */
  async #readAll(key, signal) {
    const first = await this.#call('remarq_snapshot', { after: null }, signal);
    /** @type {View[]} */
    const views = first.views;
    for (let after = first.next; after; ) {
      const page = await this.#call('remarq_snapshot', { after }, signal);
      views.push(...page.views);
      after = page.next;
    }
    // What changed between the pages comes again as news.
    this.#cursor = first.cursor;
    this.projectId = first.projectId;
    this.#pairing.write({ key, projectId: first.projectId });
    this.#listener.onMessage({ type: 'snapshot', views, last: true });
    this.#greet();
  }

  /** @param {AbortSignal} signal */
  async #readNews(signal) {
    for (let more = true; more; ) {
      const news = await this.#call('remarq_news', { after: this.#cursor }, signal);
      const { views, deleted } = news;
      if (views.length || deleted.length) this.#listener.onMessage({ type: 'changes', views, deleted });
      this.#cursor = news.cursor;
      more = news.more;
    }
    if (this.state !== 'connected') this.#greet();
  }

  /** The client empties its outbox when it is greeted. */
  #greet() {
    this.#enter('connected');
    this.#listener.onMessage({ type: 'hello', protocol: 2, projectId: this.projectId ?? '', user: null });
  }

  /** Pairing one tab pairs them all. */
  #adoptPairing() {
    const key = this.#pairing.read()?.key;
    if (key && !this.#key) this.pair(key);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#failures++;
    this.cause = /** @type {Error} */ (error).message;
    if (!(error instanceof TeamError) || error.mayPass) return this.#enter('unreachable');
    if (error.code !== 'unknown_project_key') return this.#enter('store-failed');
    if (this.#pairing.read()?.key === this.#key) this.#pairing.write(null);
    this.#key = null;
    this.#enter('unpaired');
  }

  /** @param {ConnectionState} state */
  #enter(state) {
    this.state = state;
    this.#listener.onState();
  }

  /**
   * @param {string} name
   * @param {object} input
   * @param {AbortSignal} [signal]
   */
  #call(name, input, signal) {
    return call(this.#service, { name, input, projectKey: this.#key ?? '', signal });
  }
}
