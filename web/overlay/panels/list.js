/** @import { Client } from '../../common/wire/client.js' */
/** @import { View } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Marker } from '../track/markers.js' */
/** @import { OpenPopup } from './popup.js' */

import { pageName, pageUrl, storyAt, visitUrl } from '../../common/review/places.js';
import { statusLook } from '../../common/review/status.js';
import { button, note, prose, toolButton } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { chooseFiles } from '../../common/ui/files.js';
import { icon } from '../../common/ui/icons.js';
import { isThisWidth } from '../evidence/width.js';
import { closedEnclosureOf } from '../fingerprint/enclosure.js';
import { isSameApp } from '../shell/same-app.js';
import { copy, save } from '../shell/transfer.js';
import { markerChoice } from './marker-choice.js';

const SECTIONS = ['This page', 'Detached', 'Other widths', 'Other pages'];
const MOST_ROWS = 100;

/** @param {Marker} marker */
const isShutAway = ({ presence, target }) => presence === 'gone' && Boolean(closedEnclosureOf(target.fingerprint));

/** The project's annotations, and the ways to take them out and bring them in. */
export class List {
  #sections = h('div', { class: 'stack scroller' });
  #stuck = h('div', { class: 'row' });
  #outcome = h('p', { class: 'note', role: 'status' });
  #shown = '';
  #client;
  #markerOf;
  #listener;

  /**
   * @param {object} parts
   * @param {Client} parts.client
   * @param {Layer} parts.layer
   * @param {HTMLElement} parts.opener
   * @param {OpenPopup} parts.openPopup
   * @param {(id: string) => Marker | undefined} parts.markerOf
   * @param {Record<'onOpen' | 'onLeave', (id: string) => void> & {onDisplay: () => void}} listener `onLeave` precedes
   *   a visit to another page.
   */
  constructor({ client, layer, opener, openPopup, markerOf }, listener) {
    this.#client = client;
    this.#markerOf = markerOf;
    this.#listener = listener;
    this.popup = openPopup({ label: 'All annotations', opener });
    const { link } = client;
    const board = button('Open board', () => open(`${link.base}/board/`, '_blank', 'noopener'), 'quiet');
    const close = toolButton('close', 'Close', () => this.popup.close());
    const transfers = [
      button(
        'Copy as Markdown',
        () =>
          this.#run(
            'copy',
            copy(link, layer, 'md').then(() => 'Copied.'),
          ),
        'quiet',
      ),
      button(
        'Export',
        () =>
          this.#run(
            'export',
            save(link, 'json').then(() => 'Exported.'),
          ),
        'quiet',
      ),
      button('Import', () => chooseFiles('.json', ([file]) => this.#run('import', this.#import(file))), 'quiet'),
    ];
    fill(
      this.popup.element,
      h(
        'div',
        { class: 'row' },
        h('h2', {}, 'Annotations'),
        h('div', { class: 'tools row' }, !link.isDirect && board, close),
      ),
      markerChoice(layer, listener.onDisplay),
      this.#stuck,
      this.#sections,
      link.isDirect
        ? this.#outcome
        : h('div', { class: 'transfers' }, h('div', { class: 'lead' }, ...transfers), this.#outcome),
    );
    this.update();
    this.popup.element.focus({ preventScroll: true });
  }

  update() {
    const all = this.#client.views;
    const openFirst = [false, true].flatMap((settled) =>
      all.filter((view) => Boolean(statusLook(view).settled) === settled),
    );
    const groups = SECTIONS.map((title) => ({
      title,
      views: openFirst.filter((view) => this.#sectionOf(view) === title),
    }));
    const shown = JSON.stringify(
      groups.map(({ views }) => views.map((view) => [view.annotation.id, view.annotation.rev, statusLook(view).name])),
    );
    if (shown === this.#shown) return;
    this.#shown = shown;

    this.#offerForStuck(all);
    const focusedId = this.#sections.querySelector(':focus')?.getAttribute('data-id');
    const sections = groups
      .filter(({ views }) => views.length)
      .map(({ title, views }) =>
        h(
          'div',
          { class: 'section', role: 'group', 'aria-label': title },
          h('h3', {}, title, h('span', {}, String(views.length))),
          ...views.slice(0, MOST_ROWS).map((view) => this.#row(view)),
          views.length > MOST_ROWS && note(`${views.length - MOST_ROWS} more are on the board.`),
        ),
      );
    const empty = h('p', { class: 'note empty' }, 'Nothing yet. Press Annotate, then click what should change.');
    const { omitted } = this.#client;
    const older = omitted > 0 && note(`Older finished ones are on the board: ${omitted}.`);
    fill(this.#sections, ...(sections.length ? sections : [empty]), older);
    if (focusedId)
      /** @type {HTMLElement} */ (
        this.#sections.querySelector(`[data-id="${focusedId}"]`) ?? this.popup.element
      ).focus();
  }

  /** @param {View[]} views */
  #offerForStuck(views) {
    /** @type {(action: 'release' | 'retry', state: string, label: (count: number) => string) => HTMLElement | false} */
    const forAll = (action, state, label) => {
      const stuck = views.filter((view) => statusLook(view).name === state && view.actions.includes(action));
      const act = () => {
        this.popup.element.focus({ preventScroll: true });
        for (const { annotation } of stuck) this.#client.act(annotation.id, { action });
      };
      return stuck.length > 0 && button(label(stuck.length), act);
    };
    const offers = [
      forAll('release', 'stalled', (count) => `Return ${count} stalled`),
      forAll('retry', 'failed', (count) => `Retry ${count} failed`),
    ];
    this.#stuck.hidden = !offers.some(Boolean);
    fill(this.#stuck, ...offers);
  }

  /** @param {View} view */
  #sectionOf({ annotation }) {
    const marker = this.#markerOf(annotation.id);
    if (!marker) return 'Other pages';
    if (!isThisWidth(annotation)) return 'Other widths';
    return marker.presence === 'gone' && !isShutAway(marker) ? 'Detached' : 'This page';
  }

  /** @param {View} view */
  #row(view) {
    const { id, comment, viewport } = view.annotation;
    const marker = this.#markerOf(id);
    const look = statusLook(view);
    const facts = [
      marker ? `#${marker.number}` : pageName(view.annotation),
      look.label,
      !isThisWidth(view.annotation) && `${Number.parseInt(viewport, 10)} px`,
      marker && (marker.presence === 'hidden' || isShutAway(marker)) && 'hidden now',
    ];
    const onclick = () => (marker ? this.#listener.onOpen(id) : this.#visit(view));
    return h(
      'button',
      { type: 'button', class: 'entry', 'data-id': id, 'data-status': look.name, onclick },
      h('span', { class: 'glyph' }, icon(look.icon)),
      h('span', { class: 'clamped', dir: 'auto' }, comment.slice(0, 300)),
      h('span', { class: 'note' }, facts.filter(Boolean).join(' · ')),
    );
  }

  /** @param {View} view */
  #visit({ annotation }) {
    const isAtThisAddress = pageUrl(annotation, location.origin).href === location.href;
    if (isAtThisAddress && !isSameApp(annotation, this.#client.serving)) {
      const { upstream, page } = annotation.fingerprint;
      this.#outcome.textContent = `That was made in another app, at ${upstream ?? page?.origin}.`;
      return;
    }
    this.popup.close();
    this.#listener.onLeave(annotation.id);
    // Storybook's own window shows which story is open.
    const view = storyAt(location.pathname, location.search) && window.frameElement ? parent : window;
    view.location.assign(visitUrl(annotation, location.origin));
  }

  /** @param {File} file */
  async #import(file) {
    const { added, updated, unchanged, skipped } = await this.#client.link.import(file);
    return `Imported: ${added} added, ${updated} updated, ${unchanged} unchanged, ${skipped.length} skipped.`;
  }

  /**
   * @param {string} verb
   * @param {Promise<string>} work
   */
  async #run(verb, work) {
    this.#outcome.textContent = '';
    try {
      Object.assign(this.#outcome, { className: 'note', textContent: await work });
    } catch (error) {
      this.#outcome.className = 'problem';
      fill(this.#outcome, ...prose(`Could not ${verb}: ${/** @type {Error} */ (error).message}.`));
    }
  }
}
