/** @import { Client } from '../wire/client.js' */
/** @import { Action, OutboxEntry } from '../wire/types.js' */
import { button, note } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';

/** @type {Record<Action['action'], string>} */
const SUBJECTS = {
  create: 'comment',
  apply: 'edit',
  edit: 'edit',
  reply: 'reply',
  attach: 'image',
  detach: 'removal of an image',
  compare: 'comparison',
  delete: 'deletion',
  submit: 'submission',
  dismiss: 'dismissal',
  release: 'release',
  retry: 'retry',
  reopen: 'reopening',
  verify: 'verdict',
  reject: 'verdict',
};

/**
 * The server's own messages are written for programs and agents.
 * @type {Record<string, string>}
 */
const EXPLANATIONS = {
  stale_verdict: 'A newer fix was reported after the one you saw. Have another look.',
  invalid_transition: 'The annotation had moved on by the time this arrived.',
  conflict: 'Someone else changed the comment first.',
  annotation_not_found: 'The annotation had been deleted.',
};

/** Tells the person about work that did not, or might not, reach the store. One at a time, with their words. */
export class Notices {
  element = h('div', { class: 'panel', role: 'alert', hidden: true });
  #shown = '';
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  update() {
    const { refused, atRisk, link, sendFailure } = this.#client;
    const stranded = atRisk && (link.state !== 'connected' || sendFailure !== '');
    const subject = stranded ? 'stranded' : refused[0] ? `${refused[0].operationId} ${this.#about(refused[0])}` : '';
    if (subject === this.#shown) return;
    this.#shown = subject;
    this.element.hidden = !subject;
    if (stranded) this.#showStranded();
    else if (subject) this.#showRefusal(refused[0]);
  }

  /** @param {OutboxEntry} entry Its annotation may arrive after its refusal. */
  #about({ about, annotationId }) {
    return about ?? this.#client.view(annotationId)?.annotation.comment ?? annotationId;
  }

  #showStranded() {
    const text = 'Browser storage is full or blocked. Your unsent work is lost if this page closes or reloads.';
    fill(this.element, h('h2', {}, 'Keep this tab open'), note(text));
  }

  /** @param {OutboxEntry} entry */
  #showRefusal(entry) {
    const { body, refusal, annotationId } = entry;
    const about = this.#about(entry);
    const words = body.annotation?.comment ?? body.comment ?? body.message ?? body.reason;
    const discard = button('Discard', () => this.#client.discard(entry));
    const rejectAlone = async () => {
      await this.#client.act(annotationId, { ...body, undo: false });
      await this.#client.discard(entry);
    };
    const alone = refusal?.code === 'cannot_undo' && button('Reject without undo', rejectAlone, 'primary');
    fill(
      this.element,
      h('h2', {}, `Your ${SUBJECTS[body.action]} was not applied`),
      !body.annotation && h('p', { class: 'quote clamped', dir: 'auto' }, about),
      refusal && note(EXPLANATIONS[refusal.code] ?? refusal.message),
      words && h('textarea', { class: 'field', readonly: true, 'aria-label': 'Your words', dir: 'auto' }, words),
      h('div', { class: 'row end' }, discard, alone),
    );
  }
}
