// Buttons, fields and labels that the overlay and the board share.

/** @import { Child } from './dom.js' */
/** @import { ToolIconName } from './tool-icons.js' */
import { h, stylesheet } from './dom.js';
import { toolIcon } from './tool-icons.js';

export const COMMENT_LIMIT = 10_000;
/** Safari ends a composition before its Enter arrives, and marks that key with this code alone. */
const COMPOSING_KEY_CODE = 229;

export const controlStyles = stylesheet(`
.panel { display: flex; flex-direction: column; gap: 10px; width: min(344px, 100vw - 16px); padding: 12px;
  border-radius: 14px; outline: 0; background: var(--surface); box-shadow: var(--shadow); overflow-wrap: anywhere;
  animation: appear .14s ease-out; }
@keyframes appear { from { opacity: 0; transform: translateY(3px); } }
.panel h2 { font-size: 13px; font-weight: 600; }
.row { display: flex; flex: none; align-items: center; gap: 6px; }
.row.end { flex-wrap: wrap; justify-content: end; }
.discard { padding: 8px 8px 8px 10px; border-radius: 10px; background: color-mix(in srgb, #f5a524 18%, var(--surface)); }
.discard p { flex: 1 1 0; font-size: 12px; font-weight: 500; line-height: 16px; }
:has(> .discard) .row.end:not(.discard) { display: none; }
.discard .plain { background: var(--surface); }
.lead { display: flex; align-items: center; margin-right: auto; }
.tools { display: flex; flex: none; margin: -4px -5px -4px auto; }
.stack { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr); align-content: start; }
.stack:empty { display: none; }
.scroller { min-height: 0; margin: -3px -12px; padding: 3px 12px; overflow: auto; overscroll-behavior: contain;
  scrollbar-width: thin; outline-offset: -2px; }
.note { color: var(--muted); font-size: 12px; line-height: 18px; }
.way-in { margin-top: 4px; }
.way-in b { color: var(--text); font-weight: 600; }
.problem { color: var(--danger); font-size: 12px; line-height: 18px; }
code { padding: 1px 4px; border-radius: 4px; background: var(--sunken); color: var(--text); font: var(--mono); }
.comment { font-size: 14px; line-height: 21px; white-space: pre-wrap; }
.quote { padding-left: 9px; border-left: 2px solid var(--line); color: var(--muted); white-space: pre-wrap; }
.clamped { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 3; }

.caption { display: flex; align-items: baseline; gap: 6px; min-width: 0; color: var(--muted); font-size: 12px;
  line-height: 16px; white-space: nowrap; }
.caption > * { overflow: hidden; text-overflow: ellipsis; }
.caption b { flex: none; max-width: 60%; color: var(--accent-text); font-weight: 600; }
.caption q { flex: 1 1 0; min-width: 4em; max-width: max-content; color: var(--text); quotes: none; }
.caption span { flex: 0 4 auto; font: var(--mono); }
.chip { display: inline-flex; flex: none; align-items: center; gap: 4px; padding: 1px 9px 1px 6px; border-radius: 11px;
  background: color-mix(in srgb, var(--status) 14%, transparent); font-size: 12px; font-weight: 600;
  color: light-dark(color-mix(in srgb, var(--status) 80%, #000), color-mix(in srgb, var(--status) 45%, #fff)); }
.chip svg { width: 13px; height: 13px; stroke-width: 2; }

.field { display: block; width: 100%; min-width: 0; padding: 6px 10px; border: 1px solid var(--line); border-radius: 9px;
  background: var(--surface); color: var(--text); font: inherit; font-size: 14px; line-height: 21px; }
textarea.field { min-height: 68px; max-height: 200px; padding-block: 8px; resize: none; field-sizing: content; }
.field::placeholder { color: var(--muted); }
.field:focus { border-color: var(--accent-text); outline: 3px solid color-mix(in srgb, var(--accent) 18%, transparent);
  outline-offset: 0; }
.labelled { display: grid; gap: 4px; min-width: 0; color: var(--muted); font-size: 12px; }

.disclosure { min-width: 0; color: var(--muted); font-size: 12px; }
.disclosure summary { display: flex; align-items: center; gap: 3px; width: fit-content; min-height: 24px; margin: -3px -4px;
  padding: 0 6px 0 1px; border-radius: 6px; font-weight: 500; list-style: none; cursor: pointer; outline-offset: -2px; }
.disclosure summary::-webkit-details-marker { display: none; }
.disclosure summary:hover { color: var(--text); }
.disclosure summary svg { width: 14px; height: 14px; transition: rotate .12s; }
.disclosure[open] summary { margin-bottom: 2px; }
.disclosure[open] summary svg { rotate: 90deg; }

.button { display: inline-flex; flex: none; align-items: center; gap: 6px; height: 30px; padding: 0 12px;
  border-radius: 8px; color: var(--text); font-weight: 500; text-decoration: none; }
button:disabled { opacity: .45; cursor: default; }
.plain { background: var(--sunken); }
.plain:not(:disabled):hover { background: var(--line); }
.primary { background: var(--accent); color: #fff; }
.primary:enabled:hover { background: #4c41e2; }
.danger { background: #c22c38; color: #fff; }
.quiet { padding: 0 7px; color: var(--muted); font-size: 12px; }
.tool { flex: none; width: 28px; height: 28px; border-radius: 7px; color: var(--muted); outline-offset: -1px; }
.tool svg { width: 15px; height: 15px; stroke-width: 1.5; }
.lead > :is(.quiet, .tool):first-child { margin-left: -6px; }
:is(.quiet, .tool):not(:disabled):hover { background: var(--sunken); color: var(--text); }
.tool.tool[aria-pressed=true] { background: color-mix(in srgb, var(--accent) 16%, transparent); color: var(--accent-text); }
@media (pointer: coarse) {
  .button { height: 40px; }
  .tool { width: 36px; height: 36px; }
  .field { font-size: 16px; }
  .disclosure summary { min-height: 36px; margin-block: -6px; }
}
@media (pointer: coarse) and (max-width: 350px) {
  .button { padding: 0 9px; }
  .lead > .tool { width: 32px; }
}
@media (forced-colors: active) { .panel, .button, .chip, [aria-pressed=true] { border: 1px solid; } }
`);

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {'primary' | 'plain' | 'quiet' | 'danger'} [look]
 */
export const button = (label, onclick, look = 'plain') =>
  h('button', { type: 'button', class: `button ${look}`, onclick }, label);

/**
 * @param {ToolIconName} glyph
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const toolButton = (glyph, label, onclick) =>
  h('button', { type: 'button', class: 'tool', 'aria-label': label, title: label, onclick }, toolIcon(glyph));

/**
 * The overlay's listeners get a copy of each click, and the browser would act on both the copy and the original.
 * @param {() => unknown} act
 */
export const once = (act) => (/** @type {Event} */ event) => {
  event.preventDefault();
  act();
};

/**
 * @param {string} label
 * @param {() => unknown} ontoggle
 * @param {HTMLElement} content
 */
export function disclosure(label, ontoggle, content) {
  const summary = h('summary', { onclick: once(() => element.toggleAttribute('open')) }, toolIcon('next'), label);
  /** @type {HTMLDetailsElement} */
  const element = h('details', { class: 'disclosure', ontoggle }, summary, content);
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => h('label', { class: 'labelled' }, label, control);

/**
 * @template {string} Value
 * @param {[value: Value, label: string][]} options
 * @param {string} chosen
 * @param {(value: Value) => unknown} onChoose
 */
export function select(options, chosen, onChoose) {
  const choices = options.map(([value, label]) => h('option', { value, selected: value === chosen }, label));
  const element = h('select', { class: 'field' }, ...choices);
  element.addEventListener('change', () => onChoose(/** @type {Value} */ (element.value)));
  return element;
}

/** @param {Child[]} children */
export const note = (...children) => h('p', { class: 'note' }, ...children);

/** @param {string} text In which backticks mark code. */
export const prose = (text) => text.split('`').map((part, index) => (index % 2 ? h('code', {}, part) : part));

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
  if (!CSS.supports('field-sizing', 'content')) growWithText(input);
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

/** @param {HTMLTextAreaElement} input */
function growWithText(input) {
  const fit = () => {
    input.style.height = '0';
    input.style.height = `${input.scrollHeight + input.offsetHeight - input.clientHeight}px`;
  };
  for (const type of ['input', 'focusin']) input.addEventListener(type, fit);
}
