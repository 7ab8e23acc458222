/** @import { Decks } from '../model/decks.js' */
import { button, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';

/** @typedef {Record<'onNew' | 'onEdit' | 'onSave' | 'onExport' | 'onImport' | 'onDelete' | 'onSettings', () => unknown>} Handlers */

/** The bar on top: the decks, and what can be done with the active one. */
export class Masthead {
  #tabs = h('div', { class: 'tabs' });
  #save;
  #shown = '';
  #decks;

  /**
   * @param {Decks} decks
   * @param {string} project Its name.
   * @param {Handlers} handlers
   */
  constructor(decks, project, { onNew, onEdit, onSave, onExport, onImport, onDelete, onSettings }) {
    this.#decks = decks;
    this.#save = button('Save deck', onSave, 'primary');
    this.element = h(
      'header',
      { class: 'masthead' },
      h(
        'h1',
        {},
        h('img', {
          src: new URL('../../common/ui/icon.svg', import.meta.url).href,
          alt: 'remarq',
          width: 22,
          height: 22,
        }),
        h('span', {}, project),
      ),
      h('nav', { 'aria-label': 'Decks' }, this.#tabs, toolButton('plus', 'New deck', onNew)),
      h(
        'div',
        { class: 'deck-tools' },
        this.#save,
        toolButton('pencil', 'Edit deck', onEdit),
        toolButton('download', 'Export deck', onExport),
        toolButton('upload', 'Import deck', onImport),
        toolButton('trash', 'Delete deck', onDelete),
        toolButton('sliders', 'Settings and keys', onSettings),
      ),
    );
  }

  update() {
    const decks = this.#decks;
    const { active } = decks;
    const shown = JSON.stringify([
      active.deck.id,
      decks.all.map(({ deck, revision }) => [deck.id, deck.title, !revision]),
    ]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const hadFocus = this.#tabs.contains(document.activeElement) || this.#save === document.activeElement;
    const tabs = decks.all.map(({ deck, revision }) =>
      h(
        'button',
        { type: 'button', 'aria-current': deck === active.deck && 'page', onclick: () => decks.select(deck.id) },
        h('span', { dir: 'auto' }, deck.title),
        !revision && h('small', { title: 'Gone on reload, unless you save it' }, ' temporary'),
      ),
    );
    fill(this.#tabs, ...tabs);
    this.#save.hidden = active.revision !== null;
    document.title = `${active.deck.title} · remarq board`;
    const current = tabs[decks.all.indexOf(active)];
    current.scrollIntoView({ inline: 'nearest', block: 'nearest' });
    if (hadFocus) current.focus();
  }
}
