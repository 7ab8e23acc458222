/** @import { Status } from '../../common/wire/types.js' */
/** @import { Column, Source, StoreInfo } from '../model/types.js' */

import { LOOKS } from '../../common/review/status.js';
import { labelled, select } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { FIELD_LIMIT, inWords, STATUSES, TITLE_LIMIT } from '../model/deck.js';
import { storeName } from './column.js';

/** @type {[Source['kind'], string][]} */
const KINDS = [
  ['status', 'Status'],
  ['question', 'Needs an answer'],
  ['search', 'Search'],
  ['route', 'Page'],
  ['file', 'Source file'],
  ['user', 'Author'],
];
/** @type {Partial<Record<Source['kind'], {key: 'query' | 'route' | 'file' | 'name', label: string, placeholder: string}>>} */
const TEXTS = {
  search: { key: 'query', label: 'Words', placeholder: 'padding' },
  route: { key: 'route', label: 'Route or URL', placeholder: '/pricing' },
  file: { key: 'file', label: 'Part of the path', placeholder: 'Button.tsx' },
  user: { key: 'name', label: 'Name', placeholder: '' },
};
/** @type {['Latest' | 'Top', string][]} */
const ORDERS = [
  ['Latest', 'Newest first'],
  ['Top', 'Best match first'],
];

/** The part of the deck form that edits one column. */
export class ColumnFields {
  #title = h('input', { class: 'field', maxlength: TITLE_LIMIT, dir: 'auto' });
  #details = h('div', { class: 'fields' });
  #id;
  #connectionId;
  /** @type {Source} */
  #source;

  /**
   * @param {Omit<Column, 'id'> & {id?: string}} column
   * @param {StoreInfo[]} connections
   */
  constructor({ id, title, connectionId, source }, connections) {
    this.#id = id;
    this.#connectionId = connectionId;
    this.#source = { ...source };
    this.#title.value = title === inWords(source) ? '' : title;
    const ids = [...new Set([...connections.map((connection) => connection.id), connectionId])];
    const store = select(
      ids.map((id) => [id, storeName(id)]),
      connectionId,
      (chosen) => {
        this.#connectionId = chosen;
        delete this.#source.platform;
      },
    );
    const kind = select(KINDS, source.kind, (kind) => {
      this.#source = kind === 'status' ? { kind, status: 'pending' } : { kind };
      this.#showDetails();
    });
    const fields = [
      labelled('Shows', kind),
      labelled('Title', this.#title),
      ids.length > 1 && labelled('Store', store),
    ];
    this.element = h('div', { class: 'stack' }, h('div', { class: 'fields' }, ...fields), this.#details);
    this.element.addEventListener('input', () => this.#suggestTitle());
    this.#showDetails();
  }

  get column() {
    const title = this.#title.value.trim() || this.#title.placeholder;
    return { id: this.#id, title, connectionId: this.#connectionId, source: this.#source };
  }

  #suggestTitle() {
    const text = TEXTS[this.#source.kind];
    this.#title.placeholder = text && !this.#source[text.key] ? '' : inWords(this.#source).slice(0, TITLE_LIMIT);
  }

  #showDetails() {
    const source = this.#source;
    const text = TEXTS[source.kind];
    const order = select(ORDERS, source.order ?? 'Latest', (order) => Object.assign(source, { order }));
    fill(
      this.#details,
      source.kind === 'status' && this.#statusBoxes(),
      text && labelled(text.label, this.#textInput(text)),
      source.kind === 'search' && labelled('Order', order),
    );
    this.#suggestTitle();
  }

  /** @param {NonNullable<(typeof TEXTS)['search']>} text */
  #textInput({ key, placeholder }) {
    const value = this.#source[key];
    const input = h('input', {
      class: 'field',
      required: true,
      maxlength: FIELD_LIMIT,
      placeholder,
      value,
      dir: 'auto',
    });
    input.addEventListener('input', () => Object.assign(this.#source, { [key]: input.value.trim() }));
    return input;
  }

  #statusBoxes() {
    const chosen = [this.#source.status].flat();
    const boxes = STATUSES.map((value) => h('input', { type: 'checkbox', value, checked: chosen.includes(value) }));
    const oninput = () => {
      this.#source.status = STATUSES.filter((_, index) => boxes[index].checked);
      boxes[0].setCustomValidity(this.#source.status.length ? '' : 'Choose at least one status.');
    };
    const labels = boxes.map((box) => h('label', {}, box, LOOKS[/** @type {Status} */ (box.value)].label));
    return h('div', { class: 'choices', role: 'group', 'aria-label': 'Statuses', oninput }, ...labels);
  }
}
