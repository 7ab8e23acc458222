// What the page's form controls have held. It stays in this tab's memory, and serves only to leave it out.
import { HOST_TAG, inEveryWindow, rootOf } from '../shell/page-tree.js';

/** Rich text editors cancel `input`, and a handler of Enter can clear a field before any other event. */
const EVENTS = ['beforeinput', 'input', 'keydown', 'keyup', 'focusout'];
const BUTTONS = ['button', 'submit', 'reset', 'image'];
const MOST_CHARACTERS = 500_000;

/** @type {Set<string>} */
const earlier = new Set();
/** @type {Set<string>} */
const checkboxNames = new Set();
let characters = 0;
/** @type {{field?: Element, text: string, isRemnant?: boolean}} A remnant is what deleting left of a kept text. */
let latest = { text: '' };

/**
 * A value outlives its field in the app's state, so it is noted while it is entered.
 * @param {AbortSignal} signal
 */
export function watchFields(signal) {
  const options = { capture: true, passive: true, signal };
  inEveryWindow((view) => {
    for (const type of EVENTS) view.addEventListener(type, note, options);
  }, signal);
}

/** `texts` have one value to a line. `isComplete` is false once more was typed than is remembered. */
export function notedEntries() {
  return { texts: [...earlier, latest.text], checkboxNames, isComplete: characters <= MOST_CHARACTERS };
}

/** @param {Event} event */
function note(event) {
  const path = /** @type {HTMLInputElement[]} */ (event.composedPath());
  const [field] = path;
  if (!field.localName || path.some((node) => node.localName === HOST_TAG)) return;
  if (event.type === 'input' && field.type === 'checkbox') checkboxNames.add(field.name).add(field.id).add('checked');

  // Not every keystroke is kept: only a text that is about to be lost.
  const text = textIn(field);
  const isSameField = field === latest.field;
  if (!isSameField || text !== latest.text) {
    if (!isSameField || !(latest.isRemnant || growsInto(latest.text, text))) keep(latest.text);
    latest = { field, text, isRemnant: isSameField && growsInto(text, latest.text) };
  }
  if (event.type === 'focusout' || /** @type {KeyboardEvent} */ (event).key === 'Enter') keep(text);
}

/** @param {string} text */
function keep(text) {
  if (earlier.has(text) || characters > MOST_CHARACTERS) return;
  characters += text.length;
  earlier.add(text);
}

/**
 * Whether one insertion makes the longer text of the shorter.
 * @param {string} shorter
 * @param {string} longer
 */
function growsInto(shorter, longer) {
  let shared = 0;
  while (shared < shorter.length && shorter[shared] === longer[shared]) shared++;
  return shorter.length < longer.length && longer.endsWith(shorter.slice(shared));
}

/**
 * @param {any} field Any element. A custom one may keep its control in a closed shadow root.
 * @returns {string}
 */
export function textIn(field) {
  if (field.isContentEditable) return editedText(field);
  if (field.localName === 'select') return [...field.selectedOptions].flatMap(namesOf).join('\n');
  if (!/^(input|textarea)$|-/.test(field.localName) || BUTTONS.includes(field.type)) return '';
  if (field.type === 'checkbox' || field.type === 'radio') return (field.checked && field.getAttribute('value')) || '';
  if (field.type === 'file') return Array.from(field.files ?? [], (file) => file.name).join('\n');
  if (field.maxLength === 1) return codeAround(field);
  return typeof field.value === 'string' ? field.value : '';
}

/** @param {HTMLOptionElement} option One without a value only asks for a choice. */
const namesOf = (option) => (option.value ? [option.value, option.label] : []);

/** @param {Element} editor */
function editedText(editor) {
  const walker = editor.ownerDocument.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  const lines = [];
  while (walker.nextNode()) lines.push(walker.currentNode.nodeValue);
  return lines.join('\n');
}

/** @param {Element} box One of a row that takes a code, a character in each. */
function codeAround(box) {
  const boxes = /** @type {NodeListOf<HTMLInputElement>} */ (rootOf(box).querySelectorAll('input[maxlength="1"]'));
  return Array.from(boxes, ({ value }) => value).join('\n');
}
