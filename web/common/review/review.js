/** @import { Child } from '../ui/dom.js' */
/** @import { Client } from '../wire/client.js' */
/** @import { Action, ActionName, View } from '../wire/types.js' */
/** @import { Verdicts } from './verdicts.js' */
import { button, COMMENT_LIMIT, controlStyles, textField, toolButton } from '../ui/controls.js';
import { askToDiscard } from '../ui/discard.js';
import { fill, h } from '../ui/dom.js';
import { disarm, refuseSlips, SLIP_MS } from '../ui/slips.js';
import { beforeAfterStyles } from './before-after.js';
import { CodeChange, codeStyles } from './code-change.js';
import { evidence, evidenceStyles } from './evidence.js';
import { referenceFrom, takeFiles } from './image-files.js';
import { caption, statusChip, wayIn } from './labels.js';
import { originStyles } from './origins.js';
import { Gallery, pictureStyles } from './pictures.js';
import { elementsOf } from './places.js';
import { qualityStyles, qualityVerdict } from './quality.js';
import { replyFate } from './reply-fate.js';
import { statusLook } from './status.js';
import { timeline, timelineStyles } from './timeline.js';
import { UndoBar, undoStyles } from './undo-bar.js';
import { VERDICTS } from './verdicts.js';

export const reviewStyles = [
  controlStyles,
  timelineStyles,
  evidenceStyles,
  ...codeStyles,
  pictureStyles,
  beforeAfterStyles,
  qualityStyles,
  originStyles,
  undoStyles,
];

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

const SCROLL_KEYS = ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown', 'Home', 'End'];
const UNDO = 'Reject and undo';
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
 * @typedef {{action: keyof typeof FORMS, text: string, rev: number, previous: string, undo?: boolean}} Form
 */

/**
 * @typedef {object} ReviewOptions
 * @property {HTMLElement} element The panel to fill.
 * @property {Verdicts} verdicts
 * @property {AbortSignal} signal Aborted when the panel has gone.
 * @property {Form | null} form One that a reload interrupted, or that Undo brought back.
 * @property {boolean} [keepsKeys] Whether letters are commands here, so that a question's field must not take the focus.
 * @property {(form: Form | null) => boolean} remember Answers whether the form would survive a reload.
 * @property {(view: View) => Child[]} context What only the overlay or only the board can say about it.
 * @property {(element: number) => string | null | undefined} locationOf Where it is in the source now, if known.
 * @property {() => void} onClose
 * @property {(comment: string) => void} [onEdited]
 * @property {(action: Action['action']) => void} [onDone] Called once an action is in the outbox.
 */

/**
 * The form that a verdict came from, so that Undo gives its words back.
 * @param {Action} verdict
 * @returns {Form | null}
 */
export function formOf({ action, reason, rev = 0, undo }) {
  if (!reason) return null;
  return {
    action: action === 'reject' || action === 'dismiss' ? action : 'reply',
    text: reason,
    rev,
    previous: '',
    undo,
  };
}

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
  /** When something new to judge last came up, other than by the person's opening it. */
  #changedAt;
  #gallery;
  #code;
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
    this.#code = new CodeChange(client.link, () => (this.form ? this.#showFate() : this.#offerActions()));
    this.#changedAt = options.verdicts.lastGivenAt;
    const undoBar = new UndoBar(options.verdicts, { signal: options.signal });
    fill(options.element, this.#header, this.#body, this.#problem, undoBar.element, this.#controls);
    for (const area of [this.#header, this.#controls]) refuseSlips(area);
    options.element.addEventListener('keydown', (event) => this.#onKey(event));
    takeFiles(options.element, (files) => this.#attach(files));
    this.update();
    const isAsked = view.awaitingAnswer && !view.unsent && !options.form;
    this.#showForm(isAsked ? this.#newForm('reply') : options.form);
    if (isAsked && options.keepsKeys) options.element.focus({ preventScroll: true });
  }

  get holdsText() {
    const { text = '', previous } = this.form ?? {};
    return text.trim() !== '' && (this.form?.action !== 'edit' || text !== previous);
  }

  /** @param {boolean} [force] When the context changed. */
  update(force = false) {
    const view = this.#client.view(this.id);
    if (!view) {
      if (!this.holdsText) this.#options.onClose();
      return;
    }
    if (view.annotation.lifecycle.length !== this.#view.annotation.lifecycle.length) this.#changedAt = Date.now();
    this.#view = view;
    this.#code.update(view);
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

  /** Leaves the form, or closes when the person is not in one. */
  escape() {
    if (this.holdsText) askToDiscard(this.#options.element, () => this.#showForm(null));
    else if (this.form && this.#controls.matches(':focus-within')) this.#showForm(null);
    else this.#options.onClose();
  }

  close() {
    if (this.holdsText) askToDiscard(this.#options.element, this.#options.onClose);
    else this.#options.onClose();
  }

  focusField() {
    this.#controls.querySelector('textarea')?.focus();
  }

  /** @param {KeyboardEvent} event One that scrolls is passed to the details, wherever the focus was. */
  scrollWith({ key, target }) {
    const isTaken = /** @type {Element} */ (target).closest('.scroller, textarea, input, select');
    if (SCROLL_KEYS.includes(key) && !isTaken) this.#body.focus({ preventScroll: true });
  }

  /** @param {ActionName} action Ignored when it does not apply. */
  begin(action) {
    if (!this.#view.actions.includes(action)) return;
    if (this.holdsText) this.focusField();
    else if (action in FORMS) this.#showForm(this.#newForm(/** @type {Form['action']} */ (action)));
    else this.#perform(action === 'verify' ? { action, rev: this.#view.annotation.rev } : { action });
  }

  /**
   * A key is pressed without a look at the buttons, so it verifies only a reported fix that has been on screen.
   * @param {ActionName} action
   * @returns {boolean} False when it does not apply, which the person is told.
   */
  beginByKey(action) {
    const { actions } = this.#view;
    const isFix = actions.includes('reject');
    this.#problem.hidden = true;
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

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isInField = /** @type {Element} */ (event.target).matches('textarea, input');
    if (event.key === 'z' && (event.ctrlKey || event.metaKey) && !isInField) this.#options.verdicts.undo();
    else this.scrollWith(event);
  }

  /**
   * @param {Form['action']} action
   * @returns {Form}
   */
  #newForm(action) {
    const { rev, comment } = this.#view.annotation;
    return { action, text: action === 'edit' ? comment : '', rev, previous: comment };
  }

  /** @param {View} view */
  #describe(view) {
    const { comment, fingerprint, qualityCheck } = view.annotation;
    const { element, context, locationOf } = this.#options;
    element.dataset.status = statusLook(view).name;
    const tools = h(
      'div',
      { class: 'tools' },
      view.actions.includes('edit') && toolButton('pencil', 'Edit', () => this.begin('edit')),
      view.actions.includes('delete') && toolButton('trash', 'Delete', () => this.begin('delete')),
      toolButton('close', 'Close', () => this.close()),
    );
    fill(this.#header, statusChip(view), tools);

    const { selection } = fingerprint;
    const captions = elementsOf(fingerprint).map((picked, index) => caption(picked, locationOf(index)));
    const references = view.images.filter(({ kind }) => kind === 'reference');
    // A verdict needs the comment and the evidence in one view, and can do without the history.
    const isToJudge = view.annotation.status === 'fixed_unverified';
    const proof = [evidence(view, this.#gallery), this.#code.element];
    fill(
      this.#body,
      typeof selection === 'string' && h('p', { class: 'quote clamped', dir: 'auto' }, selection),
      h('p', { class: 'comment', dir: 'auto' }, comment),
      h('div', { class: 'pictures' }, ...references.map((image) => this.#gallery.get(image))),
      h('div', {}, ...captions, wayIn(fingerprint)),
      ...context(view),
      qualityCheck &&
        qualityVerdict(qualityCheck, (rewrite, refined) =>
          this.#perform({ action: 'edit', comment: rewrite, previous: comment, qualityCheck: refined }),
        ),
      ...(isToJudge ? [...proof, timeline(view)] : [timeline(view), ...proof]),
      view.stalled && h('p', { class: 'note' }, 'The agent that took this has stopped or gone quiet.'),
      view.unsent && !view.held && h('p', { class: 'note' }, 'Waiting in this browser until the server takes it.'),
    );
    if (view.awaitingAnswer || view.failed) requestAnimationFrame(() => this.#body.scrollTo(0, 1e6));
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
    fill(this.#controls, code, offered.length > 0 && row);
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
    const cancel = button('Cancel', () => this.#showForm(null));
    const accept = button(form.undo ? UNDO : confirm, onEnter, field ? 'primary' : 'danger');
    // It may stand where the button that opened the form did, and a double tap is not always told as one.
    if (form.action !== 'reply' && !form.text) disarm(accept, Date.now());
    fill(this.#controls, entry?.element, this.#fate, h('div', { class: 'row end' }, question, cancel, accept));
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
  async #confirm({ action, text, rev, previous, undo }) {
    const words = text.trim();
    const reason = words || undefined;
    if (action === 'reject') this.#perform({ action, rev, reason, undo });
    else if (action === 'dismiss' || action === 'delete') this.#perform({ action, reason });
    else if (!words) this.focusField();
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
    this.#problem.hidden = true;
    if (action.action in VERDICTS) await this.#options.verdicts.give(this.#client, this.#view, action);
    else await this.#client.act(this.id, action);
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
      this.#complain(/** @type {Error} */ (error).message);
    }
  }

  /** @param {string} text */
  #complain(text) {
    this.#problem.hidden = false;
    this.#problem.textContent = text;
  }
}
