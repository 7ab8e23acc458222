/** @import { Client } from '../wire/client.js' */
/** @import { Action, ActionName, View } from '../wire/types.js' */
/** @import { CodeChange } from './code-change.js' */
/** @import { Form } from './forms.js' */
/** @import { Verdicts } from './verdicts.js' */
import { button, textField } from '../ui/controls.js';
import { askToDiscard } from '../ui/discard.js';
import { fill, h } from '../ui/dom.js';
import { disarm, SLIP_MS } from '../ui/slips.js';
import { FORMS, REASON } from './forms.js';
import { attachButton, referenceFrom } from './image-files.js';
import { replyFate } from './reply-fate.js';
import { statusLook } from './status.js';
import { VERDICTS } from './verdicts.js';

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

const UNDO = 'Reject and undo';

/**
 * @typedef {object} ActionOptions
 * @property {HTMLElement} element The panel to fill.
 * @property {Verdicts} verdicts
 * @property {Form | null} form One that a reload interrupted, or that Undo brought back.
 * @property {boolean} [keepsKeys] Whether letters are commands here, so that a question's field must not take the focus.
 * @property {(form: Form | null) => boolean} remember Answers whether the form would survive a reload.
 * @property {() => void} onClose
 * @property {(comment: string) => void} [onEdited]
 * @property {(action: Action['action']) => void} [onDone] Called once an action is in the outbox.
 */

/** What a person can do about an annotation: its buttons, and the forms that they open. */
export class Actions {
  element = h('div', { class: 'stack' });
  problem = h('p', { class: 'problem', role: 'alert', hidden: true });
  /** @type {Form | null} */
  form = null;
  #fate = h('div', { class: 'stack' });
  #busy = false;
  /** When something new to judge last came up, other than by the person's opening it. */
  #changedAt;
  #id;
  #client;
  #code;
  #onActed;
  #view;
  #options;

  /**
   * @param {{client: Client, code: CodeChange, onActed: () => void}} parts
   * @param {View} view
   * @param {ActionOptions} options
   */
  constructor({ client, code, onActed }, view, options) {
    this.#id = view.annotation.id;
    this.#client = client;
    this.#code = code;
    this.#onActed = onActed;
    this.#view = view;
    this.#options = options;
    this.#changedAt = options.verdicts.lastGivenAt;
  }

  get holdsText() {
    const { text = '', previous } = this.form ?? {};
    return text.trim() !== '' && (this.form?.action !== 'edit' || text !== previous);
  }

  /** @param {View} view */
  follow(view) {
    if (view.annotation.lifecycle.length !== this.#view.annotation.lifecycle.length) this.#changedAt = Date.now();
    this.#view = view;
  }

  /** Opens with the form that was interrupted, or the one that answers a question. */
  start() {
    const { element, form, keepsKeys } = this.#options;
    const isAsked = this.#view.awaitingAnswer && !this.#view.unsent && !form;
    this.#showForm(isAsked ? this.#newForm('reply') : form);
    if (isAsked && keepsKeys) element.focus({ preventScroll: true });
  }

  /** A form that is being filled in stays. */
  show() {
    if (this.form) this.#showFate();
    else this.#offerActions();
  }

  /** Leaves the form, or closes when the person is not in one. */
  escape() {
    if (this.holdsText) askToDiscard(this.#options.element, () => this.#showForm(null));
    else if (this.form && this.element.matches(':focus-within')) this.#showForm(null);
    else this.#options.onClose();
  }

  close() {
    if (this.holdsText) askToDiscard(this.#options.element, this.#options.onClose);
    else this.#options.onClose();
  }

  focusField() {
    this.element.querySelector('textarea')?.focus();
  }

  /** @param {ActionName} action Ignored when it does not apply. */
  begin(action) {
    if (!this.#view.actions.includes(action)) return;
    if (this.holdsText) this.focusField();
    else if (action in FORMS) this.#showForm(this.#newForm(/** @type {Form['action']} */ (action)));
    else this.perform(action === 'verify' ? { action, rev: this.#view.annotation.rev } : { action });
  }

  /**
   * A key is pressed without a look at the buttons, so it verifies only a reported fix that has been on screen.
   * @param {ActionName} action
   * @returns {boolean} False when it does not apply, which the person is told.
   */
  beginByKey(action) {
    const { actions } = this.#view;
    const isFix = actions.includes('reject');
    this.problem.hidden = true;
    if (action === 'reject' && !isFix) {
      this.#complain('There is no fix to reject. You can reply instead.');
      this.begin('reply');
    } else if (action === 'verify' ? !isFix : !actions.includes(action)) {
      this.#complain(action === 'verify' ? 'There is no fix to verify.' : `There is nothing to ${action}.`);
      return false;
    } else if (action === 'verify' && Date.now() - this.#changedAt < SLIP_MS) this.#changedAt = Date.now();
    else this.begin(action);
    return true;
  }

  /**
   * @param {Form['action']} action
   * @returns {Form}
   */
  #newForm(action) {
    const { rev, comment } = this.#view.annotation;
    return { action, text: action === 'edit' ? comment : '', rev, previous: comment };
  }

  #offerActions() {
    const state = statusLook(this.#view).name;
    const offered = BUTTONS.filter(({ action }) => this.#view.actions.includes(action));
    const buttons = offered.map(({ action, label, leadsIn, quiet }) =>
      button(label, () => this.begin(action), leadsIn === state ? 'primary' : quiet ? 'quiet' : 'plain'),
    );
    for (const [index, { action }] of offered.entries()) {
      if (action in VERDICTS) disarm(buttons[index], this.#changedAt);
    }
    const inLook = (/** @type {string} */ look) => buttons.filter((control) => control.classList.contains(look));
    const lead = h('div', { class: 'lead' }, ...inLook('quiet'));
    const row = h('div', { class: 'row end' }, lead, ...inLook('plain'), ...inLook('primary'));
    const totals = this.#view.actions.includes('reject') && this.#code.totals;
    const beginUndo = () => this.#showForm({ ...this.#newForm('reject'), undo: true });
    const undo = this.#code.undoable.length > 0 && button(UNDO, beginUndo, 'quiet');
    const code = totals && h('div', { class: 'row code-totals' }, h('span', { class: 'note' }, totals), undo);
    fill(this.element, code, offered.length > 0 && row);
  }

  /** @param {Form | null} form */
  #showForm(form) {
    const { element, remember } = this.#options;
    this.form = form;
    remember(form);
    element.querySelector('.discard')?.remove();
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

    const tools =
      form.action === 'edit' &&
      h(
        'div',
        { class: 'lead' },
        attachButton((files) => this.attach(files)),
      );
    const cancel = button('Cancel', () => this.#showForm(null));
    const accept = button(form.undo ? UNDO : confirm, onEnter, field ? 'primary' : 'danger');
    // It may stand where the button that opened the form did, and a double tap is not always told as one.
    if (form.action !== 'reply' && !form.text) disarm(accept, Date.now());
    fill(this.element, entry?.element, this.#fate, h('div', { class: 'row end' }, question, tools, cancel, accept));
    this.#showFate();
    (entry?.input ?? cancel).focus({ preventScroll: true });
  }

  /** It follows the status, which can change while the person writes. */
  #showFate() {
    const { form } = this;
    this.#fate.hidden = form?.action !== 'reply' && !form?.undo;
    if (form?.undo) fill(this.#fate, this.#code.undoNote());
    if (form?.action !== 'reply') return;
    const { note, sendBack } = replyFate(this.#view);
    const { rev } = this.#view.annotation;
    this.element.querySelector('textarea')?.setAttribute('placeholder', sendBack ? 'Add a note' : 'Write to the agent');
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
    if (!isReason) await this.#client.act(this.#id, { action: 'reply', message: words });
    await this.perform({ action, rev, reason: (isReason && words) || undefined });
  }

  /** @param {Form} form */
  async #confirm({ action, text, rev, previous, undo }) {
    const words = text.trim();
    const reason = words || undefined;
    if (action === 'reject') this.perform({ action, rev, reason, undo });
    else if (action === 'dismiss' || action === 'delete') this.perform({ action, reason });
    else if (!words) this.focusField();
    else if (action === 'reply') this.perform({ action, message: words });
    else if (words === previous) this.#showForm(null);
    else {
      await this.perform({ action, comment: words, previous });
      this.#options.onEdited?.(words);
    }
  }

  /** @param {Action} action */
  async perform(action) {
    if (this.#busy) return;
    this.#busy = true;
    this.problem.hidden = true;
    if (action.action in VERDICTS) await this.#options.verdicts.give(this.#client, this.#view, action);
    else await this.#client.act(this.#id, action);
    this.#busy = false;
    if (!this.element.isConnected) return;
    this.#showForm(null);
    this.#onActed();
    if (this.element.isConnected) this.#options.onDone?.(action.action);
  }

  /** @param {File[]} files */
  async attach(files) {
    this.problem.hidden = true;
    try {
      for (const file of files) {
        await this.#client.act(this.#id, { action: 'attach', image: await referenceFrom(file, this.#view.images) });
      }
    } catch (error) {
      this.#complain(/** @type {Error} */ (error).message);
    }
  }

  /** @param {string} text */
  #complain(text) {
    this.problem.hidden = false;
    this.problem.textContent = text;
  }
}
