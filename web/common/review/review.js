/** @import { Child } from '../ui/dom.js' */
/** @import { Client } from '../wire/client.js' */
/** @import { Action, ActionName, View } from '../wire/types.js' */
import { button, COMMENT_LIMIT, controlStyles, textField, toolButton } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';
import { evidence, evidenceStyles } from './evidence.js';
import { referenceFrom, takeFiles } from './image-files.js';
import { caption, statusChip } from './labels.js';
import { originStyles } from './origins.js';
import { Gallery, pictureStyles } from './pictures.js';
import { elementsOf } from './places.js';
import { qualityStyles, qualityVerdict } from './quality.js';
import { replyFate } from './reply-fate.js';
import { statusLook } from './status.js';
import { timeline, timelineStyles } from './timeline.js';

export const reviewStyles = [controlStyles, timelineStyles, evidenceStyles, pictureStyles, qualityStyles, originStyles];

/**
 * The buttons in the order shown, each with the state in which it is the next step. Which of them apply is the
 * server's word.
 * @type {{action: ActionName, label: string, leadsIn?: string, quiet?: true}[]}
 */
const BUTTONS = [
  { action: 'reply', label: 'Reply', leadsIn: 'question', quiet: true },
  { action: 'dismiss', label: 'Dismiss', quiet: true },
  { action: 'release', label: 'Return to queue', leadsIn: 'stalled' },
  { action: 'retry', label: 'Try again', leadsIn: 'failed' },
  { action: 'reopen', label: 'Reopen' },
  { action: 'reject', label: 'Reject' },
  { action: 'submit', label: 'Submit', leadsIn: 'draft' },
  { action: 'verify', label: 'Verify', leadsIn: 'fixed_unverified' },
];

const REASON = { label: 'Reason', limit: 2000 };

/** The actions that ask something first. */
const FORMS = {
  edit: { confirm: 'Save', field: { label: 'Comment', limit: COMMENT_LIMIT, placeholder: 'What should change?' } },
  reply: { confirm: 'Send reply', field: { label: 'Reply', limit: COMMENT_LIMIT, placeholder: '' } },
  reject: { confirm: 'Reject', field: { ...REASON, placeholder: 'What is still wrong?' } },
  dismiss: { confirm: 'Dismiss', field: { ...REASON, placeholder: 'Why is no change needed?' } },
  delete: { confirm: 'Delete for good', field: null },
};

/**
 * `rev` and `previous` are what the person saw when they began, which the server checks the action against.
 * @typedef {{action: keyof typeof FORMS, text: string, rev: number, previous: string}} Form
 */

/**
 * @typedef {object} ReviewOptions
 * @property {HTMLElement} element The panel to fill.
 * @property {Form | null} form One that a reload interrupted.
 * @property {(form: Form | null) => boolean} remember Answers whether the form would survive a reload.
 * @property {(view: View) => Child[]} context What only the overlay or only the board can say about it.
 * @property {(element: number) => string | null | undefined} locationOf Where it is in the source now, if known.
 * @property {() => void} onClose
 * @property {(comment: string) => void} [onEdited]
 * @property {(action: Action['action']) => void} [onDone] Called once an action is in the outbox.
 */

/** One annotation in full: its comment, thread and evidence, and what a person can do about it. */
export class Review {
  /** @type {Form | null} */
  form = null;
  #header = h('div', { class: 'row' });
  #body = h('div', { class: 'stack scroller', tabindex: 0, role: 'group', 'aria-label': 'Details' });
  #problem = h('p', { class: 'problem', role: 'alert', hidden: true });
  #controls = h('div', { class: 'stack' });
  #fate = h('div', { class: 'stack' });
  /** What is on screen, so that an unrelated change does not rebuild it under the pointer. */
  #shown = '';
  #busy = false;
  #gallery;
  #client;
  #view;
  #options;

  /**
   * @param {Client} client
   * @param {View} view
   * @param {ReviewOptions} options
   */
  constructor(client, view, options) {
    this.id = view.annotation.id;
    this.#client = client;
    this.#view = view;
    this.#options = options;
    this.#gallery = new Gallery(client.link, this.id);
    fill(options.element, this.#header, this.#body, this.#problem, this.#controls);
    takeFiles(options.element, (files) => this.#attach(files));
    this.update();
    if (view.awaitingAnswer && !view.unsent && !options.form) this.begin('reply');
    else this.#showForm(options.form);
  }

  get holdsText() {
    const { text = '', previous } = this.form ?? {};
    return text.trim() !== '' && text !== previous;
  }

  /** @param {boolean} [force] When the context changed. */
  update(force = false) {
    const view = this.#client.view(this.id);
    if (!view) {
      if (!this.holdsText) this.#options.onClose();
      return;
    }
    this.#view = view;
    const shown = JSON.stringify(view);
    if (shown === this.#shown && !force) return;
    this.#shown = shown;

    const { element } = this.#options;
    const hadFocus = element.matches(':focus-within');
    this.#describe(view);
    if (!this.form) this.#offerActions();
    else this.#showFate();
    if (hadFocus && !element.matches(':focus-within')) element.focus({ preventScroll: true });
  }

  /** Leaves the form, or closes when there is none. */
  escape() {
    if (this.form) this.#showForm(null);
    else this.#options.onClose();
  }

  /** @param {ActionName} action Ignored when it does not apply. */
  begin(action) {
    const { rev, comment } = this.#view.annotation;
    if (!this.#view.actions.includes(action)) return;
    if (this.holdsText) this.#controls.querySelector('textarea')?.focus();
    else if (action in FORMS) {
      const text = action === 'edit' ? comment : '';
      this.#showForm({ action: /** @type {Form['action']} */ (action), text, rev, previous: comment });
    } else this.#perform(action === 'verify' ? { action, rev } : { action });
  }

  /** @param {View} view */
  #describe(view) {
    const { comment, fingerprint, qualityCheck } = view.annotation;
    const { element, context, locationOf, onClose } = this.#options;
    element.dataset.status = statusLook(view).name;
    const tools = h(
      'div',
      { class: 'tools' },
      view.actions.includes('edit') && toolButton('pencil', 'Edit', () => this.begin('edit')),
      view.actions.includes('delete') && toolButton('trash', 'Delete', () => this.begin('delete')),
      toolButton('close', 'Close', onClose),
    );
    fill(this.#header, statusChip(view), tools);

    const { selection } = fingerprint;
    const captions = elementsOf(fingerprint).map((picked, index) => caption(picked, locationOf(index)));
    const references = view.images.filter(({ kind }) => kind === 'reference');
    fill(
      this.#body,
      typeof selection === 'string' && h('p', { class: 'quote clamped', dir: 'auto' }, selection),
      h('p', { class: 'comment', dir: 'auto' }, comment),
      h('div', { class: 'pictures' }, ...references.map((image) => this.#gallery.get(image))),
      h('div', {}, ...captions),
      ...context(view),
      qualityCheck &&
        qualityVerdict(qualityCheck, (rewrite, refined) =>
          this.#perform({ action: 'edit', comment: rewrite, previous: comment, qualityCheck: refined }),
        ),
      timeline(view),
      evidence(view, this.#gallery),
      view.stalled && h('p', { class: 'note' }, 'The agent that took this has stopped or gone quiet.'),
      view.unsent && h('p', { class: 'note' }, 'Waiting in this browser until the server takes it.'),
    );
    if (view.awaitingAnswer || view.failed || view.comparison) requestAnimationFrame(() => this.#body.scrollTo(0, 1e6));
  }

  #offerActions() {
    const state = statusLook(this.#view).name;
    const offered = BUTTONS.filter(({ action }) => this.#view.actions.includes(action));
    const buttons = offered.map(({ action, label, leadsIn, quiet }) =>
      button(label, () => this.begin(action), leadsIn === state ? 'primary' : quiet ? 'quiet' : 'plain'),
    );
    const inLook = (/** @type {string} */ look) => buttons.filter((control) => control.classList.contains(look));
    const lead = h('div', { class: 'lead' }, ...inLook('quiet'));
    const row = h('div', { class: 'row end' }, lead, ...inLook('plain'), ...inLook('primary'));
    fill(this.#controls, offered.length > 0 && row);
  }

  /** @param {Form | null} form */
  #showForm(form) {
    const { element, remember } = this.#options;
    this.form = form;
    remember(form);
    if (!form) {
      this.#offerActions();
      element.focus({ preventScroll: true });
      return;
    }

    const { confirm, field } = FORMS[form.action];
    const onEnter = () => this.#confirm(form);
    const onInput = (/** @type {string} */ text) => remember(Object.assign(form, { text }));
    const entry = field && textField({ ...field, text: form.text, onInput, onEnter });
    const question = !field && h('span', { class: 'lead note' }, 'There is no undo.');
    const cancel = button('Cancel', () => this.#showForm(null));
    const accept = button(confirm, onEnter, field ? 'primary' : 'danger');
    fill(this.#controls, entry?.element, this.#fate, h('div', { class: 'row end' }, question, cancel, accept));
    this.#showFate();
    (entry?.input ?? cancel).focus({ preventScroll: true });
  }

  /** It follows the status, which can change while the person writes. */
  #showFate() {
    const { form } = this;
    this.#fate.hidden = form?.action !== 'reply';
    if (form?.action !== 'reply') return;
    const { note, sendBack } = replyFate(this.#view);
    const { rev } = this.#view.annotation;
    this.#controls
      .querySelector('textarea')
      ?.setAttribute('placeholder', sendBack ? 'Add a note' : 'Write to the agent');
    const send = sendBack && button(sendBack.label, () => this.#sendBack(sendBack.action, form.text.trim(), rev));
    fill(this.#fate, h('p', { class: 'note' }, note), send && h('div', { class: 'row' }, send));
  }

  /**
   * @param {'reject' | 'reopen'} action
   * @param {string} words
   * @param {number} rev
   */
  async #sendBack(action, words, rev) {
    const isReason = words.length <= REASON.limit;
    if (!isReason) await this.#client.act(this.id, { action: 'reply', message: words });
    await this.#perform({ action, rev, reason: (isReason && words) || undefined });
  }

  /** @param {Form} form */
  async #confirm({ action, text, rev, previous }) {
    const words = text.trim();
    const reason = words || undefined;
    if (action === 'reject') this.#perform({ action, rev, reason });
    else if (action === 'dismiss' || action === 'delete') this.#perform({ action, reason });
    else if (!words) this.#controls.querySelector('textarea')?.focus();
    else if (action === 'reply') this.#perform({ action, message: words });
    else if (words === previous) this.#showForm(null);
    else {
      await this.#perform({ action, comment: words, previous });
      this.#options.onEdited?.(words);
    }
  }

  /** @param {Action} action */
  async #perform(action) {
    if (this.#busy) return;
    this.#busy = true;
    await this.#client.act(this.id, action);
    this.#busy = false;
    if (!this.#controls.isConnected) return;
    this.#showForm(null);
    this.update();
    if (this.#controls.isConnected) this.#options.onDone?.(action.action);
  }

  /** @param {File[]} files */
  async #attach(files) {
    this.#problem.hidden = true;
    try {
      for (const file of files) {
        await this.#client.act(this.id, { action: 'attach', image: await referenceFrom(file, this.#view.images) });
      }
    } catch (error) {
      this.#problem.hidden = false;
      this.#problem.textContent = /** @type {Error} */ (error).message;
    }
  }
}
