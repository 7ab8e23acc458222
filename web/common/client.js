/** @import { Action, OutboxEntry, ServerMessage, View } from './types.js' */
import { Connection } from './connection.js';
import { newOperationId } from './ids.js';
import { Outbox } from './outbox.js';

const CHANNEL = 'remarq:outbox';
const RESEND_MS = 3000;
/** An agent on duty stops waiting for a moment between two calls. */
const WAITING_GRACE_MS = 1500;

/**
 * A project's annotations as a page sees them: what the server last said, plus what waits in the outbox.
 * Fires `change`, and `reload` with the changed paths as its detail.
 */
export class Client extends EventTarget {
  /** @type {'waiting' | 'connected' | 'none'} */
  agent = 'none';
  /** Why the outbox is not emptying although the socket is open. */
  sendFailure = '';
  /** @type {Map<string, View>} */
  #views = new Map();
  /** @type {View[]} */
  #snapshot = [];
  /** @type {OutboxEntry[]} */
  #entries = [];
  #outbox = new Outbox();
  #otherTabs = new BroadcastChannel(CHANNEL);
  #sending = Promise.resolve();
  #resendTimer = 0;
  #agentTimer = 0;
  #signal;

  /**
   * @param {string} base
   * @param {AbortSignal} signal
   */
  constructor(base, signal) {
    super();
    this.#signal = signal;
    const listener = { onState: () => this.#changed(), onMessage: this.#receive.bind(this) };
    this.connection = new Connection(base, listener, signal);
    this.#otherTabs.onmessage = () => this.#readOutbox();
    signal.addEventListener('abort', () => this.#otherTabs.close());
    this.connection.connect();
    this.#readOutbox();
  }

  /** @returns {View[]} Oldest first. What an unsent action will allow is unknown, so its view offers nothing. */
  get views() {
    const views = new Map(this.#views);
    for (const { annotationId: id, body } of this.unsent) {
      const created = body.annotation && { ...body.annotation, id, rev: 0, lifecycle: [] };
      const annotation = views.get(id)?.annotation ?? created;
      if (!annotation || body.action === 'delete') views.delete(id);
      else {
        const comment = body.comment ?? annotation.comment;
        views.set(id, { annotation: { ...annotation, comment }, actions: [], unsent: true });
      }
    }
    return [...views.values()];
  }

  get unsent() {
    return this.#entries.filter((entry) => !entry.refusal);
  }

  get refused() {
    return this.#entries.filter((entry) => entry.refusal);
  }

  get atRisk() {
    return this.#outbox.atRisk;
  }

  /**
   * Resolves once the action is in the outbox; it is sent when the server can be reached.
   * @param {string} annotationId
   * @param {Action} body
   * @param {string} [operationId]
   */
  async act(annotationId, body, operationId = newOperationId()) {
    await this.#outbox.add({ operationId, projectId: this.connection.projectId, annotationId, body });
    await this.#outboxChanged();
    this.#flush();
  }

  /** @param {OutboxEntry} refused */
  async discard(refused) {
    await this.#outbox.remove(refused);
    await this.#outboxChanged();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case 'hello':
        this.#snapshot = [];
        return;
      case 'snapshot':
        this.#snapshot.push(...message.views);
        if (!message.last) return;
        this.#views = new Map(this.#snapshot.splice(0).map((view) => [view.annotation.id, view]));
        this.#flush();
        break;
      case 'changes':
        for (const view of message.views) this.#accept(view);
        for (const id of message.deleted) this.#views.delete(id);
        break;
      case 'agents':
        this.#noteAgents(message);
        return;
      case 'reload':
        this.dispatchEvent(new CustomEvent('reload', { detail: message.paths }));
        return;
    }
    this.#changed();
  }

  /**
   * An action's answer and the socket race each other, so the higher revision wins.
   * @param {View} view
   */
  #accept(view) {
    const { id, rev } = view.annotation;
    if (rev >= (this.#views.get(id)?.annotation.rev ?? 0)) this.#views.set(id, view);
  }

  /** @param {{connected: number, waiting: number}} agents */
  #noteAgents({ connected, waiting }) {
    const apply = () => {
      this.agent = waiting ? 'waiting' : connected ? 'connected' : 'none';
      this.#changed();
    };
    clearTimeout(this.#agentTimer);
    if (this.agent === 'waiting' && connected && !waiting) this.#agentTimer = setTimeout(apply, WAITING_GRACE_MS);
    else apply();
  }

  /** Tabs take turns, which keeps the order. Where there are no locks, operation ids still make a repeat harmless. */
  #flush() {
    clearTimeout(this.#resendTimer);
    const drain = () => this.#drain();
    this.#sending = this.#sending.then(() => navigator.locks?.request(CHANNEL, drain).catch(drain) ?? drain());
  }

  async #drain() {
    try {
      await this.#readOutbox();
      while (this.unsent.length && this.connection.state === 'connected' && !this.#signal.aborted) {
        await this.#send(this.unsent[0]);
        await this.#outboxChanged();
      }
      this.sendFailure = '';
    } catch (error) {
      this.sendFailure = error instanceof Error ? error.message : String(error);
      this.#resendTimer = setTimeout(() => this.#flush(), RESEND_MS);
    }
    this.#changed();
  }

  /**
   * Throws when the same request may succeed later.
   * @param {OutboxEntry} entry
   */
  async #send(entry) {
    const { annotationId, operationId, body } = entry;
    const projectId = entry.projectId ?? this.connection.projectId;
    const path = `/annotations/${annotationId}/actions`;
    const response = await this.connection.post(path, { ...body, operationId, projectId });
    const answer = await response.json();
    if (response.ok) {
      if (answer.view) this.#accept(answer.view);
      else this.#views.delete(annotationId);
      await this.#outbox.remove(entry);
    } else if (response.status >= 500 || [401, 403].includes(response.status) || answer.code === 'wrong_project') {
      throw new Error(answer.error);
    } else {
      await this.#outbox.update(entry, { refusal: { code: answer.code, message: answer.error } });
    }
  }

  async #outboxChanged() {
    if (!this.#signal.aborted) this.#otherTabs.postMessage(null);
    await this.#readOutbox();
  }

  async #readOutbox() {
    const entries = await this.#outbox.list();
    this.#entries = entries.filter(({ projectId }) => projectId === null || projectId === this.connection.projectId);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }
}
