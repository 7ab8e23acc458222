/** @import { Action, Link, LinkListener, OutboxEntry, ServerMessage, Serving, View } from './types.js' */
import { newOperationId } from './ids.js';
import { Outbox } from './outbox.js';
import { chosenName } from './storage.js';
import { isAutomatic, isHeld, withUnsent } from './unsent.js';

const CHANNEL = 'remarq:outbox';
const RESEND_MS = 3000;
/** An agent on duty stops waiting for a moment between two calls. */
const WAITING_GRACE_MS = 1500;

/** @type {(one: Pick<View, 'annotation'>, other: Pick<View, 'annotation'>) => number} */
const oldestFirst = (one, other) => one.annotation.timestamp - other.annotation.timestamp;

/**
 * A project's annotations as a page sees them: what the server last said, plus what waits in the outbox.
 * Fires `change`, and for each message of the server an event of that type with the message as its detail.
 */
export class Client extends EventTarget {
  /** @type {'waiting' | 'connected' | 'none'} */
  agent = 'none';
  /** @type {Serving} */
  serving = {};
  /** Why the outbox is not emptying although the socket is open. */
  sendFailure = '';
  /** How many finished annotations are too old to be among the views. */
  omitted = 0;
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
   * @param {(listener: LinkListener) => Link} openLink
   * @param {AbortSignal} signal
   */
  constructor(openLink, signal) {
    super();
    this.#signal = signal;
    this.link = openLink({ onState: () => this.#changed(), onMessage: (message) => this.#receive(message) });
    this.#otherTabs.onmessage = () => this.#flush();
    signal.addEventListener('abort', () => this.#otherTabs.close());
    this.link.connect();
    this.#readOutbox();
  }

  /** @returns {View[]} Oldest first. */
  get views() {
    const ids = new Set([...this.#views.keys(), ...this.#waiting.map((entry) => entry.annotationId)]);
    return [...ids].flatMap((id) => this.view(id) ?? []);
  }

  /** Every annotation, the omitted ones too while the server answers. */
  allAnnotations() {
    const stored = (this.omitted && this.link.state === 'connected' && this.link.readStore?.()) || [];
    const isUnseen = (/** @type {string} */ id) => !this.#views.has(id) && !this.view(id);
    const older = stored.filter(({ id }) => isUnseen(id)).map((annotation) => ({ annotation }));
    return (older.length ? [...older, ...this.views].sort(oldestFirst) : this.views).map((view) => view.annotation);
  }

  loadOmitted() {
    if (this.omitted) this.link.askForAllFinished?.();
  }

  /** @param {string} id */
  view(id) {
    const waiting = this.#entries.filter((entry) => entry.annotationId === id && !entry.refusal);
    return waiting.reduce(withUnsent, this.#views.get(id));
  }

  /** What the person did that the server has yet to take. */
  get unsent() {
    return this.#waiting.filter((entry) => !isAutomatic(entry) && !entry.body.endsHold);
  }

  get refused() {
    return this.#entries.filter((entry) => entry.refusal);
  }

  get atRisk() {
    return this.#outbox.atRisk;
  }

  get #waiting() {
    return this.#entries.filter((entry) => !entry.refusal);
  }

  /**
   * Resolves once the action is in the outbox; it is sent when the server can be reached.
   * @param {string} annotationId
   * @param {Action} action
   * @param {string} [operationId]
   */
  act(annotationId, action, operationId) {
    return this.enqueue(this.entryFor(annotationId, action, operationId));
  }

  /**
   * Like `act`, for actions of which none may wait in the outbox without the others.
   * @param {string} annotationId
   * @param {Pick<OutboxEntry, 'body' | 'operationId'>[]} actions
   */
  actInOrder(annotationId, actions) {
    return this.enqueue(...actions.map(({ body, operationId }) => this.entryFor(annotationId, body, operationId)));
  }

  /**
   * @param {string} annotationId
   * @param {Action} action
   * @returns {OutboxEntry}
   */
  entryFor(annotationId, action, operationId = newOperationId()) {
    const { projectId, store } = this.link;
    const body = { ...action, actorName: chosenName.read() ?? undefined };
    const about = this.view(annotationId)?.annotation.comment.slice(0, 200);
    return { operationId, projectId, store, annotationId, body, about };
  }

  /** @param {OutboxEntry[]} entries */
  async enqueue(...entries) {
    await this.#outbox.add(...entries);
    await this.#outboxChanged();
    this.#flush();
  }

  /** @param {OutboxEntry} entry One that was refused, or is still held. */
  async discard(entry) {
    await this.#outbox.remove(entry);
    await this.#outboxChanged();
    this.#flush();
  }

  /**
   * Answers and the socket race each other, so an older revision is ignored.
   * @param {View} view
   */
  accept(view) {
    const { id, rev } = view.annotation;
    if (rev >= (this.#views.get(id)?.annotation.rev ?? 0)) this.#views.set(id, view);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === 'hello') {
      this.serving = message;
      this.#snapshot = [];
      this.#flush();
    } else if (message.type === 'snapshot') {
      this.#snapshot.push(...message.views);
      if (!message.last) return;
      const views = this.#snapshot.splice(0);
      if ('omitted' in message) views.reverse().sort(oldestFirst);
      this.omitted = message.omitted ?? 0;
      this.#views = new Map(views.map((view) => [view.annotation.id, view]));
    } else if (message.type === 'changes') {
      for (const view of message.views) this.accept(view);
      for (const id of message.deleted) this.#views.delete(id);
    } else if (message.type === 'agents') this.#noteAgents(message);
    this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    this.#changed();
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
      for (let entry = await this.#nextDue(); entry; entry = await this.#nextDue()) {
        await this.#send(entry);
        if (!this.#signal.aborted) this.#otherTabs.postMessage(null);
      }
      this.sendFailure = '';
    } catch (error) {
      this.sendFailure = /** @type {Error} */ (error).message;
      clearTimeout(this.#resendTimer);
      this.#resendTimer = setTimeout(() => this.#flush(), RESEND_MS);
    }
    this.#changed();
  }

  /** A held verdict delays only what follows it on the same annotation. */
  async #nextDue() {
    // An undo before this moment is in what is read.
    const now = Date.now();
    await this.#readOutbox();
    if (this.#signal.aborted) return;
    const held = this.#waiting.filter((entry) => isHeld(entry, now));
    clearTimeout(this.#resendTimer);
    if (held.length) this.#resendTimer = setTimeout(() => this.#flush(), Number(held[0].heldUntil) - Date.now());
    if (this.link.state !== 'connected') return;
    const blocked = new Set();
    return this.#waiting.find((entry) => {
      if (held.includes(entry)) blocked.add(entry.annotationId);
      return !blocked.has(entry.annotationId);
    });
  }

  /** @param {OutboxEntry} entry */
  async #send(entry) {
    const id = entry.annotationId;
    const before = this.#views.get(id);
    const answer = await this.link.deliver(entry);
    if ('refusal' in answer && !isAutomatic(entry)) return this.#outbox.update(entry, answer);
    // What the socket said meanwhile may be newer, and it will tell of this action too.
    if ('view' in answer && this.#views.get(id) === before) {
      if (answer.view) this.accept(answer.view);
      else this.#views.delete(id);
    }
    return this.#outbox.remove(entry);
  }

  async #outboxChanged() {
    if (!this.#signal.aborted) this.#otherTabs.postMessage(null);
    await this.#readOutbox();
  }

  async #readOutbox() {
    const entries = await this.#outbox.list();
    const { projectId, store } = this.link;
    this.#entries = entries.filter((entry) => (entry.projectId ?? projectId) === projectId && entry.store === store);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }
}
