// Small pieces that several panels share.

/** @import { Fingerprint } from '../../common/types.js' */
import { h } from '../../common/dom.js';
import { icon } from '../../common/icons.js';
import { captionOf } from '../highlight.js';

export const COMMENT_LIMIT = 10_000;
export const REASON_LIMIT = 2000;
/** Safari ends a composition before its Enter arrives, and marks that key with this code alone. */
const COMPOSING_KEY_CODE = 229;

/** @param {Fingerprint} fingerprint */
export function caption(fingerprint) {
  const { name, source } = captionOf(fingerprint);
  const title = fingerprint.sourceLocation ?? undefined;
  return h('p', { class: 'caption' }, h('b', {}, name), source && h('span', { title }, source));
}

/** @param {() => void} onclick */
export const closeButton = (onclick) =>
  h('button', { type: 'button', class: 'close', 'aria-label': 'Close', onclick }, icon('close'));

/** @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === COMPOSING_KEY_CODE;

/**
 * A text box where Enter confirms and Shift+Enter starts a new line.
 * @param {object} field
 * @param {string} field.label
 * @param {string} field.placeholder
 * @param {string} field.text
 * @param {number} field.limit
 * @param {(text: string) => boolean} field.onInput Answers whether the text would survive a reload.
 * @param {() => void} field.onEnter
 */
export function textField({ label, placeholder, text, limit, onInput, onEnter }) {
  const warning = h('p', { class: 'problem', role: 'alert', hidden: true });
  const input = h('textarea', { class: 'field', 'aria-label': label, placeholder, maxlength: limit, dir: 'auto' });
  input.value = text;
  input.addEventListener('input', () => {
    const kept = onInput(input.value);
    const full = input.value.length >= limit;
    warning.hidden = kept && !full;
    warning.textContent = full
      ? `That is the limit of ${limit.toLocaleString('en')} characters.`
      : 'Browser storage is full or blocked, so a reload would lose this text.';
  });
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    if (!event.repeat) onEnter();
  });
  return { input, element: h('div', { class: 'stack' }, input, warning) };
}
