/** @import { Client } from '../wire/client.js' */
/** @import { Action, OutboxEntry, View } from '../wire/types.js' */
import { HOLD_MS } from '../wire/unsent.js';

/** Undo ends a moment before the hold, so that no tab can be sending what is being taken back. */
export const UNDO_MS = HOLD_MS - 150;

/** @type {Partial<Record<Action['action'], string>>} The actions that are held, each as it reads once given. */
export const VERDICTS = { verify: 'Verified', reject: 'Rejected', dismiss: 'Dismissed', reopen: 'Reopened' };

/** @typedef {{client: Client, entry: OutboxEntry, stored: Promise<void>, givenAt: number}} Held */

/**
 * The verdicts of this tab that can still be taken back. Each waits in the outbox meanwhile, so a crash loses none.
 * Fires `change`, and `undone` with the `Held` as its detail.
 */
export class Verdicts extends EventTarget {
  lastGivenAt = 0;
  /** @type {Held[]} */
  #held = [];

  /** @param {AbortSignal} [signal] */
  constructor(signal) {
    super();
    addEventListener('pagehide', () => this.#sendNow(), { signal });
    // A phone may end a hidden page without another word.
    document.addEventListener('visibilitychange', () => document.hidden && this.#sendNow(), { signal });
    signal?.addEventListener('abort', () => this.#sendNow());
  }

  get latest() {
    return this.#held.at(-1);
  }

  /**
   * Resolves once the verdict is in the outbox.
   * @param {Client} client
   * @param {View} view
   * @param {Action} action
   */
  async give(client, view, action) {
    const givenAt = Date.now();
    const entry = { ...client.entryFor(view.annotation.id, action), heldUntil: givenAt + HOLD_MS };
    const held = { client, entry, givenAt, stored: client.enqueue(entry) };
    this.lastGivenAt = givenAt;
    this.#keep([...this.#held, held]);
    setTimeout(() => this.#drop(held), UNDO_MS);
    await held.stored;
  }

  /** Takes back the latest, if there is still time. */
  async undo() {
    const held = this.latest;
    if (!held) return;
    this.#drop(held);
    if (Date.now() - held.givenAt > UNDO_MS) return;
    const { client, entry } = held;
    await held.stored;
    const waiting = client.unsent.find(({ operationId }) => operationId === entry.operationId);
    if (!waiting) return;
    await client.discard(waiting);
    this.dispatchEvent(new CustomEvent('undone', { detail: held }));
  }

  /** There is no time to hear the answer, so each stays in the outbox too. Its operation id makes the repeat harmless. */
  #sendNow() {
    for (const { client, entry } of this.#held) {
      const first = client.unsent.find(({ annotationId }) => annotationId === entry.annotationId) ?? entry;
      const isInOrder = first.operationId === entry.operationId;
      if (isInOrder && client.link.state === 'connected') client.link.deliver(entry).catch(() => {});
    }
    this.#keep([]);
  }

  /** @param {Held} held */
  #drop(held) {
    this.#keep(this.#held.filter((other) => other !== held));
  }

  /** @param {Held[]} held */
  #keep(held) {
    this.#held = held;
    this.dispatchEvent(new Event('change'));
  }
}
