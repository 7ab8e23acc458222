/** @import { Decks } from '../model/decks.js' */
/** @import { Stores } from '../model/stores.js' */
/** @import { DeckChange, HeldDeck } from '../model/types.js' */
/** @import { Banners } from './banners.js' */
import { button, labelled, toolButton } from '../../common/ui/controls.js';
import { askToDiscard } from '../../common/ui/discard.js';
import { fill, h } from '../../common/ui/dom.js';
import { MOST_COLUMNS, TITLE_LIMIT } from '../model/deck.js';
import { Unreachable } from '../model/stores.js';
import { ColumnFields } from './column-fields.js';
import { openDialog } from './dialog.js';
import { failureNote } from './failure-note.js';

/** @typedef {{stores: Stores, decks: Decks, banners: Banners}} FormParts */

/**
 * Makes a deck, or edits one. While it is open, other tabs' changes wait. Any change that succeeds closes it, and edits
 * that it held are then offered back.
 */
export class DeckForm {
  #title = h('input', { class: 'field', required: true, maxlength: TITLE_LIMIT, dir: 'auto' });
  #list = h('div', { class: 'stack' });
  #add = button('Add column', () => this.addColumn());
  #problem = h('div', { class: 'failure', role: 'alert' });
  #isSubmitting = false;
  /** What could not be saved while the store was away. It is sent again when that is back, unless edited since. */
  #unsent = '';
  #confirm;
  #untouched;
  #columns;
  #stores;
  #decks;
  #held;

  /**
   * @param {FormParts} parts
   * @param {HeldDeck | null} held Null for a new deck.
   * @param {DeckChange} [edits] Those of an earlier form.
   */
  constructor(parts, held, edits) {
    const { stores, decks } = parts;
    const start = edits ?? held?.deck;
    this.#stores = stores;
    this.#decks = decks;
    this.#held = held;
    this.#title.value = start?.title ?? 'Untitled deck';
    this.#columns = (start?.columns ?? []).map((column) => new ColumnFields(column, stores.connections));
    this.#showColumns();
    this.#untouched = edits ? '' : JSON.stringify(this.#change);

    const label = held ? (held.revision ? 'Save changes' : 'Apply') : 'Create';
    this.#confirm = h('button', { class: 'button primary' }, label);
    const cancel = button('Cancel', () => dialog.close());
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#submit();
    };
    const form = h(
      'form',
      { onsubmit },
      h('div', { class: 'stack scroller' }, labelled('Deck title', this.#title), this.#list),
      this.#problem,
      h('div', { class: 'row end' }, h('div', { class: 'lead' }, this.#add), cancel, this.#confirm),
    );
    const dialog = openDialog(held ? 'Edit deck' : 'New deck', 'deck-form', form);
    if (!held) this.#title.select();
    this.#listen(parts, dialog);
  }

  /** @returns {DeckChange} */
  get #change() {
    return { title: this.#title.value.trim(), columns: this.#columns.map((fields) => fields.column) };
  }

  get #isEdited() {
    return JSON.stringify(this.#change) !== this.#untouched;
  }

  /**
   * @param {FormParts} parts
   * @param {HTMLDialogElement} dialog
   */
  #listen(parts, dialog) {
    const { stores, decks } = parts;
    const open = new AbortController();
    const listening = { signal: open.signal };
    let isResolving = false;
    this.#problem.addEventListener(
      'click',
      ({ target }) => {
        isResolving = target instanceof HTMLButtonElement;
      },
      { capture: true },
    );
    const onWritten = () => {
      const isOwn = this.#isSubmitting || isResolving;
      if (dialog.open && this.#isEdited && !isOwn) this.#setAside(parts);
      dialog.close();
    };
    decks.isHeld = true;
    decks.addEventListener('written', onWritten, listening);
    decks.addEventListener('selected', () => this.#isEdited || dialog.close(), listening);
    for (const store of stores.all) store.addEventListener('state', () => this.#resume(), listening);
    dialog.addEventListener('cancel', (event) => {
      if (!this.#isEdited) return;
      event.preventDefault();
      askToDiscard(dialog, () => dialog.close());
    });
    dialog.addEventListener('close', () => {
      open.abort();
      if (this.#problem.hasChildNodes()) decks.conflict = null;
      decks.isHeld = false;
      decks.sync();
    });
  }

  /** @param {FormParts} parts */
  #setAside(parts) {
    const edits = this.#change;
    const present = () => parts.decks.all.find(({ deck }) => deck.id === this.#held?.deck.id) ?? null;
    parts.banners.offerEdits(edits.title, () => new DeckForm(parts, present(), edits));
  }

  #resume() {
    if (!this.#unsent || this.#stores.usual.state !== 'connected') return;
    fill(this.#problem);
    if (this.#unsent === JSON.stringify(this.#change)) this.#submit();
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

  async #submit() {
    if (this.#isSubmitting) return;
    this.#isSubmitting = true;
    this.#confirm.ariaDisabled = 'true';
    this.#unsent = '';
    fill(this.#problem);
    const change = this.#change;
    try {
      await this.#decks.set({
        ...change,
        deckId: this.#held?.deck.id,
        expectedRevision: this.#held?.revision ?? undefined,
      });
    } catch (error) {
      const isAway = error instanceof Unreachable || this.#stores.usual.state === 'error';
      if (isAway) this.#unsent = JSON.stringify(change);
      this.#showFailure(error);
    }
    this.#isSubmitting = false;
    this.#confirm.ariaDisabled = null;
  }

  /** @param {unknown} error */
  #showFailure(error) {
    const note = failureNote(this.#decks, error, {
      afterword: this.#unsent && 'Leave this open, and it is tried again once the store is back.',
      mine: () => this.#change,
      onFailure: (next) => this.#showFailure(next),
    });
    fill(this.#problem, ...note);
  }
}
