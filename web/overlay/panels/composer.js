/** @import { Fingerprint } from '../../common/types.js' */
/** @import { Overlay } from '../app.js' */
import { button, fill, h } from '../../common/dom.js';
import { Target } from '../target.js';
import { COMMENT_LIMIT, caption, closeButton, textField } from './parts.js';
import { Popup } from './popup.js';

/**
 * The ids are chosen at the pick, so a comment that is sent again after a reload is still one annotation.
 * @typedef {object} ComposerState
 * @property {'composer'} kind
 * @property {string} id
 * @property {string} operationId
 * @property {Fingerprint} fingerprint
 * @property {string} route
 * @property {string} viewport
 * @property {string} text
 */

/** Where a new comment is written. */
export class Composer {
  #saving = false;
  #buttons;
  #overlay;
  #state;

  /**
   * @param {Overlay} overlay
   * @param {ComposerState} state
   * @param {Element | null} element Null after a reload, when it has to be found again.
   */
  constructor(overlay, state, element) {
    this.#overlay = overlay;
    this.#state = state;
    this.popup = new Popup(overlay, {
      label: 'New annotation',
      target: new Target(state.fingerprint, element),
      pin: h('div', { class: 'new-pin' }),
      holdsText: () => state.text.trim() !== '',
    });

    const { submitFlow } = overlay.options;
    const field = textField({
      label: 'Comment',
      placeholder: 'What should change?',
      text: state.text,
      limit: COMMENT_LIMIT,
      onInput: (text) => this.#remember(text),
      onEnter: () => this.#save(submitFlow ? 'draft' : 'pending'),
    });
    this.#buttons = [
      button('Save draft', () => this.#save('draft'), submitFlow ? 'primary' : 'plain'),
      button('Send', () => this.#save('pending'), submitFlow ? 'plain' : 'primary'),
    ];
    const keys = h('span', { class: 'lead keys' }, submitFlow ? 'Enter to save' : 'Enter to send');
    const close = closeButton(() => this.popup.close());
    fill(
      this.popup.element,
      h('header', {}, caption(state.fingerprint), close),
      field.element,
      h('footer', {}, keys, ...this.#buttons),
    );
    this.#remember(state.text);
    field.input.focus({ preventScroll: true });
  }

  /** @param {string} text */
  #remember(text) {
    this.#state.text = text;
    for (const control of this.#buttons) control.disabled = !text.trim();
    return this.#overlay.openPanel.write(this.#state);
  }

  /** @param {'draft' | 'pending'} status */
  async #save(status) {
    const { id, operationId, fingerprint, route, viewport, text } = this.#state;
    const comment = text.trim();
    if (!comment || this.#saving) return;
    this.#saving = true;
    const annotation = { comment, fingerprint, route, viewport, status, timestamp: Date.now() };
    await this.#overlay.client.act(id, { action: 'create', annotation }, operationId);
    this.popup.close();
    this.#overlay.layer.announce(status === 'draft' ? 'Draft saved.' : 'Comment saved.');
  }
}
