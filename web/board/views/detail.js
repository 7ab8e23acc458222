/** @import { Form } from '../../common/review/forms.js' */
/** @import { Verdicts } from '../../common/review/verdicts.js' */
/** @import { Action, SourceLine, View, Whereabouts } from '../../common/wire/types.js' */
/** @import { Store } from '../model/stores.js' */
/** @import { Site } from '../model/types.js' */

import { editorLink } from '../../common/review/editor.js';
import { certainLocation } from '../../common/review/labels.js';
import { OriginList } from '../../common/review/origins.js';
import { Review } from '../../common/review/review.js';
import { note } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { toolIcon } from '../../common/ui/tool-icons.js';
import { pageLink } from '../model/links.js';

/**
 * @typedef {object} DetailOptions
 * @property {Verdicts} verdicts
 * @property {Form | null} form
 * @property {(form: Form | null) => boolean} remember
 * @property {() => void} onClose
 * @property {(action: Action['action']) => void} onDone
 */

/** The open annotation, beside the columns. */
export class Detail {
  element = h('aside', { class: 'detail', 'aria-label': 'Annotation', tabindex: -1 });
  /** @type {(SourceLine | null)[]} Where the elements are now, which only the server can tell. */
  #sources = [];
  #sourceRev = -1;
  /** @type {Promise<any>} */
  #answer = Promise.resolve(null);
  #open = new AbortController();
  signal = this.#open.signal;
  #origins;
  #store;
  #site;

  /**
   * @param {Store} store
   * @param {View} view
   * @param {Site} site
   * @param {Element} parent
   * @param {DetailOptions} options
   */
  constructor(store, view, site, parent, options) {
    this.#store = store;
    this.#site = site;
    // A fix or a question that waits for the person needs the room more.
    const isOpen = !view.actions.includes('reject') && !view.awaitingAnswer;
    this.#origins = new OriginList(() => this.#answer, { isOpen, offersEditors: false });
    parent.append(this.element);
    this.review = new Review(store.client, view, {
      ...options,
      element: this.element,
      signal: this.signal,
      keepsKeys: true,
      locationOf: (index) => certainLocation(this.#sources[index]),
      leads: (view) => {
        // The person may have chosen another editor.
        this.#origins.refresh();
        return [this.#links(view), this.#origins.element];
      },
    });
    this.element.append(
      h('p', { class: 'note key-hint' }, 'V verify · X reject · Z undo · R reply · J K next, previous'),
    );
    this.update();
  }

  update() {
    this.review.update();
    const rev = this.#store.client.view(this.review.id)?.annotation.rev;
    if (rev !== undefined && rev !== this.#sourceRev) this.#locate(rev);
  }

  remove() {
    this.#open.abort();
    this.element.remove();
  }

  /** @param {'page' | 'editor'} place */
  follow(place) {
    /** @type {HTMLElement | null} */ (this.element.querySelector(`a.to-${place}`))?.click();
  }

  /** @param {number} rev */
  async #locate(rev) {
    this.#sourceRev = rev;
    // Without an answer there is no link to the editor, and the columns say why.
    this.#answer = this.#store.ask('GET', `/annotations/${this.review.id}`).catch(() => null);
    this.#origins.refresh();
    /** @type {Whereabouts | null} */
    const answer = await this.#answer;
    if (!answer || !this.element.isConnected) return;
    const sources = [answer.source, ...answer.furtherSources];
    if (JSON.stringify(sources) === JSON.stringify(this.#sources)) return;
    this.#sources = sources;
    this.review.update(true);
  }

  /** @param {View} view */
  #links({ annotation }) {
    const [source] = this.#sources;
    const page = pageLink(annotation, this.#site);
    const editor = source && editorLink(source, this.#site);
    const where = (/** @type {string} */ text) => h('span', { class: 'where', title: text }, text);
    return h(
      'div',
      { class: 'links' },
      page
        ? h(
            'a',
            { class: 'to-page', href: page, target: '_blank' },
            toolIcon('outward'),
            'Open page',
            where(annotation.route),
          )
        : note(`Made on ${annotation.route}, at an address that this project does not allow.`),
      editor &&
        h(
          'a',
          { class: 'to-editor', href: editor },
          toolIcon('code'),
          'Open in editor',
          where(`${source.file}:${source.line}`),
        ),
      source?.stale && note('The file has changed, so that line may be wrong.'),
    );
  }
}
