/** @import { Decks } from '../model/decks.js' */
/** @import { Stores } from '../model/stores.js' */
/** @import { HeldDeck } from '../model/types.js' */
import { button, labelled, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { MOST_COLUMNS, TITLE_LIMIT } from '../model/deck.js';
import { ColumnFields } from './column-fields.js';
import { openDialog } from './dialog.js';
import { failureNote } from './failure-note.js';

/** Makes a deck, or edits one. While it is open, other tabs' changes wait; any change that succeeds closes it. */
export class DeckForm {
  #title = h('input', { class: 'field', required: true, maxlength: TITLE_LIMIT, dir: 'auto' });
  #list = h('div', { class: 'stack' });
  #add = button('Add column', () => this.addColumn());
  #problem = h('div', { class: 'failure', role: 'alert' });
  #columns;
  #stores;
  #decks;
  #held;

  /**
   * @param {Stores} stores
   * @param {Decks} decks
   * @param {HeldDeck | null} held Null for a new deck.
   */
  constructor(stores, decks, held) {
    this.#stores = stores;
    this.#decks = decks;
    this.#held = held;
    this.#title.value = held?.deck.title ?? 'Untitled deck';
    this.#columns = (held?.deck.columns ?? []).map((column) => new ColumnFields(column, stores.connections));
    this.#showColumns();

    const confirm = h(
      'button',
      { class: 'button primary' },
      held ? (held.revision ? 'Save changes' : 'Apply') : 'Create',
    );
    const cancel = button('Cancel', () => dialog.close());
    const form = h(
      'form',
      { onsubmit: (/** @type {Event} */ event) => this.#submit(event, confirm) },
      h('div', { class: 'stack scroller' }, labelled('Deck title', this.#title), this.#list),
      this.#problem,
      h('div', { class: 'row end' }, h('div', { class: 'lead' }, this.#add), cancel, confirm),
    );
    const dialog = openDialog(held ? 'Edit deck' : 'New deck', 'deck-form', form);
    if (!held) this.#title.select();

    const open = new AbortController();
    decks.isHeld = true;
    decks.addEventListener('written', () => dialog.close(), { signal: open.signal });
    dialog.addEventListener('close', () => {
      open.abort();
      decks.isHeld = false;
      decks.sync();
    });
  }

  addColumn() {
    const { connections, usualId } = this.#stores;
    const fields = new ColumnFields(
      { title: '', connectionId: usualId, source: { kind: 'status', status: 'pending' } },
      connections,
    );
    this.#columns.push(fields);
    this.#showColumns();
    fields.element.querySelector('select')?.focus();
  }

  #showColumns() {
    const rows = this.#columns.map((fields, index) => {
      const earlier = toolButton('arrow', 'Move earlier', () => this.#move(index, -1));
      const later = toolButton('down', 'Move later', () => this.#move(index, 1));
      earlier.disabled = index === 0;
      later.disabled = index === this.#columns.length - 1;
      const tools = h(
        'div',
        { class: 'tools' },
        earlier,
        later,
        toolButton('trash', 'Remove column', () => this.#remove(index)),
      );
      const name = `Column ${index + 1}`;
      const header = h('div', { class: 'row' }, h('h3', {}, name), tools);
      return h('div', { class: 'column-fields stack', role: 'group', 'aria-label': name }, header, fields.element);
    });
    fill(this.#list, ...rows);
    this.#add.disabled = rows.length >= MOST_COLUMNS;
    this.#add.title = this.#add.disabled ? `A deck has up to ${MOST_COLUMNS} columns.` : '';
  }

  /**
   * @param {number} index
   * @param {1 | -1} step
   */
  #move(index, step) {
    this.#columns.splice(index + step, 0, ...this.#columns.splice(index, 1));
    this.#showColumns();
    const [earlier, later] = this.#list.children[index + step].querySelectorAll('button');
    (later.disabled || (step < 0 && !earlier.disabled) ? earlier : later).focus();
  }

  /** @param {number} index */
  #remove(index) {
    this.#columns.splice(index, 1);
    this.#showColumns();
    this.#add.focus();
  }

  /**
   * @param {Event} event
   * @param {HTMLButtonElement} confirm
   */
  async #submit(event, confirm) {
    event.preventDefault();
    if (confirm.ariaDisabled) return;
    confirm.ariaDisabled = 'true';
    fill(this.#problem);
    const decks = this.#decks;
    try {
      await decks.set({
        title: this.#title.value.trim(),
        columns: this.#columns.map((fields) => fields.column),
        deckId: this.#held?.deck.id,
        expectedRevision: this.#held?.revision ?? undefined,
      });
    } catch (error) {
      fill(this.#problem, ...failureNote(decks, error));
    }
    confirm.ariaDisabled = null;
  }
}
