import { copyText } from '../ui/clipboard.js';
import { note, toolButton } from '../ui/controls.js';
import { fill, h } from '../ui/dom.js';

const KEYS = /Mac|iPhone|iPad/.test(navigator.platform) ? '⌘C' : 'Ctrl+C';

/** Copies a ticket for a chat that has no way to remarq: by its button, or by the copy key while nothing is selected. */
export class TicketCopy {
  button = toolButton('copy', 'Copy for a chat', () => this.#copy());
  /** How it went. */
  note = h('div', { class: 'stack', 'aria-live': 'polite' });
  #panel;
  #ask;

  /**
   * @param {HTMLElement} panel
   * @param {() => Promise<Response | undefined>} ask
   */
  constructor(panel, ask) {
    this.#panel = panel;
    this.#ask = ask;
    this.button.title += ` (${KEYS})`;
    this.button.ariaKeyShortcuts = 'Control+C Meta+C';
    panel.addEventListener('keydown', (event) => {
      if (!isCopyKey(event) || this.button.disabled || hasSelection(panel)) return;
      event.preventDefault();
      if (!event.repeat) this.#copy();
    });
  }

  /** What is on the clipboard is no longer what the panel says. */
  outdate() {
    fill(this.note);
  }

  async #copy() {
    const coming = this.#ask().then(async (response) => String((await response?.json())?.ticket));
    try {
      if (await copyText(coming, this.#panel)) {
        return fill(this.note, note('Copied, with its lines. Paste it into any chat.'));
      }
      const field = h('textarea', { class: 'field', readonly: true, 'aria-label': 'Ticket' }, await coming);
      fill(this.note, h('p', { class: 'problem' }, 'The browser refused the clipboard. Copy it from here.'), field);
      field.select();
    } catch (error) {
      fill(this.note, h('p', { class: 'problem' }, `Nothing was copied: ${/** @type {Error} */ (error).message}.`));
    }
  }
}

/** @param {KeyboardEvent} event By its place, on a layout without Latin letters. */
function isCopyKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const isC = /^[ -~]$/.test(key) ? key.toLowerCase() === 'c' : code === 'KeyC';
  return isC && (ctrlKey || metaKey) && !altKey && !shiftKey;
}

/** @param {HTMLElement} panel */
function hasSelection(panel) {
  const field = /** @type {HTMLTextAreaElement | null} */ (panel.querySelector(':is(textarea, input):focus'));
  return field ? field.selectionStart !== field.selectionEnd : Boolean(getSelection()?.toString());
}
