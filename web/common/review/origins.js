// The lines behind an element, as links into the editor.

/** @import { Origin, Origins, OtherBranch } from '../wire/types.js' */
import { disclosure, note, once, select } from '../ui/controls.js';
import { fill, h, stylesheet } from '../ui/dom.js';
import { chosenEditor, EDITORS, editorLink } from './editor.js';

const KINDS = { source: 'Markup', within: 'Within', style: 'Style', class: 'Classes', token: 'Token', text: 'Words' };

export const originStyles = stylesheet(`
.origins ul { margin: 0 -6px; padding: 0; list-style: none; }
.origin { display: grid; grid-template-columns: 48px minmax(30%, 1fr) auto; align-items: center; gap: 8px; min-height: 26px;
  padding: 0 6px; border-radius: 7px; color: inherit; font-size: 11px; text-decoration: none; outline-offset: -2px; }
a.origin:hover { background: var(--sunken); }
.origin > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.origin samp { color: var(--text); font: var(--mono); }
.origin-file { display: flex; color: var(--accent-text); font: var(--mono); }
.origin-file span { overflow: hidden; text-overflow: ellipsis; }
.origin-file i { margin-right: 6px; color: var(--muted); }
.opens-in { display: flex; align-items: center; justify-content: end; gap: 2px; font-size: 11px; }
.opens-in .field { width: auto; height: 26px; padding: 0; border-color: transparent; color: inherit; font-size: inherit;
  cursor: pointer; field-sizing: content; }
@media (pointer: coarse) {
  .origin { min-height: 36px; }
}
`);

/** Closed, it asks the server nothing. */
export class OriginList {
  #content = h('div', { 'aria-live': 'polite' });
  element = disclosure('In the code', () => this.refresh(), this.#content);
  /** Only the answer to the latest question is shown. */
  #asked = 0;
  #shown = '';
  #ask;
  #offersEditors;

  /**
   * @param {() => Promise<Origins>} ask
   * @param {{isOpen?: boolean, offersEditors?: boolean}} [options]
   */
  constructor(ask, { isOpen = false, offersEditors = true } = {}) {
    this.#ask = ask;
    this.#offersEditors = offersEditors;
    this.element.classList.add('origins');
    this.element.open = isOpen;
  }

  async refresh() {
    if (!this.element.open) return;
    const asked = ++this.#asked;
    if (!this.#shown) fill(this.#content, note('Looking…'));
    const origins = await this.#ask().catch(() => null);
    const shown = JSON.stringify([origins?.places, origins?.branch, chosenEditor.read()]);
    if (asked !== this.#asked || shown === this.#shown) return;
    this.#shown = shown;
    if (!origins?.places) fill(this.#content, note('The server cannot tell right now.'));
    else if (!origins.places.length) fill(this.#content, note("No line of the project's files was found for it."));
    else this.#show(origins);
    if (origins?.branch) this.#content.prepend(branchNote(origins.branch));
  }

  /** @param {Origins} origins */
  #show(origins) {
    const list = h('ul', { 'aria-label': 'Lines' });
    const link = () => fill(list, ...origins.places.map((place) => h('li', {}, row(place, origins))));
    const editors = select(EDITORS, chosenEditor.read() ?? '', (scheme) => {
      chosenEditor.write(scheme);
      link();
    });
    link();
    fill(this.#content, list, this.#offersEditors && h('label', { class: 'opens-in' }, 'Opens in', editors));
  }
}

/** @param {OtherBranch} branch */
const branchNote = ({ picked, now }) => note(`Made on the branch ${picked}, and ${now} is checked out.`);

/**
 * @param {Origin} place
 * @param {Origins} origins
 */
function row(place, origins) {
  const { kind, file, line, label, unsure } = place;
  const href = editorLink(place, origins) ?? undefined;
  return h(
    href ? 'a' : 'p',
    { class: 'origin', href, onclick: href && once(() => location.assign(href)), title: `${label}\n${file}:${line}` },
    h('span', {}, KINDS[kind] ?? kind),
    h('samp', { dir: 'auto' }, label),
    h(
      'span',
      { class: 'origin-file' },
      unsure && h('i', {}, 'maybe'),
      h('span', {}, file.replace(/^.*\//, '')),
      `:${line}`,
    ),
  );
}
