/** @import { Action, ActionName, View } from '../../common/types.js' */
/** @import { Overlay } from '../app.js' */
import { button, fill, h } from '../../common/dom.js';
import { historyList } from '../../common/history.js';
import { icon } from '../../common/icons.js';
import { statusLook } from '../../common/status.js';
import { COMMENT_LIMIT, caption, closeButton, REASON_LIMIT, textField } from './parts.js';
import { Popup } from './popup.js';

/**
 * How each action is offered, in the order shown. Which of them apply is the server's word.
 * @type {[ActionName, string, 'primary' | 'plain' | 'quiet'][]}
 */
const BUTTONS = [
  ['edit', 'Edit', 'quiet'],
  ['dismiss', 'Dismiss', 'quiet'],
  ['delete', 'Delete', 'quiet'],
  ['release', 'Release', 'plain'],
  ['reopen', 'Reopen', 'plain'],
  ['reject', 'Reject', 'plain'],
  ['submit', 'Submit', 'primary'],
  ['verify', 'Verify', 'primary'],
];

const REASON = { label: 'Reason', limit: REASON_LIMIT };

/** The actions that ask something first. */
const FORMS = {
  edit: { confirm: 'Save', field: { label: 'Comment', limit: COMMENT_LIMIT, placeholder: 'What should change?' } },
  reject: { confirm: 'Reject', field: { ...REASON, placeholder: 'What is still wrong?' } },
  dismiss: { confirm: 'Dismiss', field: { ...REASON, placeholder: 'Why is no change needed?' } },
  delete: { confirm: 'Delete', field: null },
};

/**
 * `rev` and `previous` are what the person saw when they began, which the server checks the action against.
 * @typedef {{action: keyof typeof FORMS, text: string, rev: number, previous: string}} Form
 * @typedef {{kind: 'card', id: string, form: Form | null}} CardState
 */

/** One annotation: its comment, its history, and what a person can do about it. */
export class Card {
  #header = h('header');
  #body = h('div', { class: 'stack scroller' });
  #controls = h('div', { class: 'stack' });
  /** What is on screen, so that an unrelated change does not rebuild it under the pointer. */
  #shown = '';
  #overlay;
  #state;
  #marker;

  /**
   * @param {Overlay} overlay
   * @param {CardState} state Names an annotation that has a marker.
   */
  constructor(overlay, state) {
    const marker = overlay.markers?.get(state.id);
    if (!marker) throw new Error(`Annotation ${state.id} is not on this page.`);
    this.id = state.id;
    this.#overlay = overlay;
    this.#state = state;
    this.#marker = marker;
    this.popup = new Popup(overlay, {
      label: 'Annotation',
      target: marker.target,
      opener: marker.button,
      holdsText: () => Boolean(state.form?.text.trim()),
      onEscape: () => (state.form ? this.#showForm(null) : this.popup.close()),
    });
    fill(this.popup.element, this.#header, this.#body, this.#controls);
    this.update();
    this.#showForm(state.form);
  }

  update() {
    const current = this.#overlay.markers?.get(this.id);
    if (!current) {
      if (!this.#state.form) this.popup.close();
      return;
    }
    this.#marker = current;
    const { view } = current;
    const shown = JSON.stringify([view.annotation.rev, view.annotation.comment, view.unsent]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const hadFocus = this.popup.element.matches(':focus-within');
    this.#describe(view);
    if (!this.#state.form) this.#offerActions();
    if (hadFocus && !this.popup.element.matches(':focus-within')) this.popup.element.focus({ preventScroll: true });
  }

  /** @param {View} view */
  #describe(view) {
    const { comment, fingerprint, lifecycle, status } = view.annotation;
    const look = statusLook(view);
    this.popup.element.dataset.status = view.unsent ? 'draft' : status;
    const close = closeButton(() => this.popup.close());
    fill(this.#header, h('span', { class: 'chip' }, icon(look.icon), look.label), close);
    fill(
      this.#body,
      h('p', { class: 'comment', dir: 'auto' }, comment),
      caption(fingerprint),
      ...this.#notes(view).map((note) => h('p', { class: 'note' }, note)),
      lifecycle.length > 0 && historyList(lifecycle),
    );
  }

  /** @param {View} view */
  #notes({ annotation, unsent }) {
    const { target } = this.#marker;
    const width = Number.parseInt(annotation.viewport, 10);
    const notes = [];
    if (unsent) notes.push('Waiting in this browser until the server takes it.');
    if (!target.element) notes.push('Its element is no longer on this page, or has changed too much to be sure.');
    else if (!target.measure()) notes.push('Its element is hidden right now.');
    if (Math.floor(width / 100) !== Math.floor(innerWidth / 100)) notes.push(`Made in a window ${width} px wide.`);
    return notes;
  }

  #offerActions() {
    const offered = BUTTONS.filter(([action]) => this.#marker.view.actions.includes(action));
    const buttons = (/** @type {boolean} */ quiet) =>
      offered
        .filter(([, , look]) => (look === 'quiet') === quiet)
        .map(([action, label, look]) => button(label, () => this.#begin(action), look));
    this.#controls.hidden = !offered.length;
    fill(this.#controls, h('footer', {}, h('div', { class: 'lead' }, ...buttons(true)), ...buttons(false)));
  }

  /** @param {ActionName} action */
  #begin(action) {
    const { rev, comment } = this.#marker.view.annotation;
    if (action in FORMS) {
      const text = action === 'edit' ? comment : '';
      this.#showForm({ action: /** @type {Form['action']} */ (action), text, rev, previous: comment });
    } else this.#perform(action === 'verify' ? { action, rev } : { action });
  }

  /** @param {Form | null} form */
  #showForm(form) {
    this.#state.form = form;
    this.#overlay.openPanel.write(this.#state);
    if (!form) {
      this.#offerActions();
      this.popup.element.focus({ preventScroll: true });
      return;
    }

    const { confirm, field } = FORMS[form.action];
    const onEnter = () => this.#confirm(form);
    const onInput = (/** @type {string} */ text) => {
      form.text = text;
      return this.#overlay.openPanel.write(this.#state);
    };
    const entry = field && textField({ ...field, text: form.text, onInput, onEnter });
    const question = !field && h('span', { class: 'lead note' }, 'Delete it and its history?');
    const cancel = button('Cancel', () => this.#showForm(null));
    const footer = h('footer', {}, question, cancel, button(confirm, onEnter, field ? 'primary' : 'danger'));
    this.#controls.hidden = false;
    fill(this.#controls, entry?.element, footer);
    (entry?.input ?? cancel).focus({ preventScroll: true });
  }

  /** @param {Form} form */
  #confirm({ action, text, rev, previous }) {
    const words = text.trim();
    const reason = words || undefined;
    if (action === 'reject') this.#perform({ action, rev, reason });
    else if (action !== 'edit') this.#perform({ action, reason });
    else if (words && words !== previous) this.#perform({ action, comment: words, previous });
    else this.#showForm(null);
  }

  /** @param {Action} action */
  async #perform(action) {
    if (this.#controls.inert) return;
    this.popup.element.focus({ preventScroll: true });
    this.#controls.inert = true;
    await this.#overlay.client.act(this.id, action);
    this.#controls.inert = false;
    if (this.popup.signal.aborted) return;
    this.#showForm(null);
    this.update();
  }
}
